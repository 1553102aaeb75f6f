import pytest
from hypothesis import HealthCheck, Phase, settings

from app import create_app

from .support import Api

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHAPTERFOUR_UPLOADS", str(tmp_path_factory.mktemp("uploads")))
        application = create_app()
        application.testing = True
        yield application
    services = application.extensions["chapterfour"]
    services.exports.close()
    services.figures.close()


@pytest.fixture(scope="session")
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def api(client):
    return Api(client)
