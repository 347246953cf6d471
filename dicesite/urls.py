from django.urls import include, path

from . import errors, views

urlpatterns = [
    path("average/", include("calculators.average.urls")),
    path("d100/", include("calculators.d100.urls")),
    path("pig/", include("calculators.pig.urls")),
    path("tables/", include("calculators.tables.urls")),
    path("attack/", include("calculators.attack.urls")),
    path("log/", include("calculators.log.urls")),
    path("", views.home, name="home"),
    path("privacy/", views.privacy, name="privacy"),
    path("robots.txt", views.robots),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon),
    path("healthz", views.health),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
