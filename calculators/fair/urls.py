from . import views

app_name = "fair"
urlpatterns = views.calculator.urls()
