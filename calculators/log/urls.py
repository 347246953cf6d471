from django.urls import path

from . import views

app_name = "log"
urlpatterns = [
    path("", views.page, name="page"),
    path("data.json", views.data_json),
    path("data.csv", views.data_csv),
    path("clear/", views.clear, name="clear"),
]
