import pytest

from puzzlegen.website.build import site
from tests.puzzlegen.website.sites import SUBFOLDER, TITLE, WEEK, serving, with_few_packs


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of a host, with a site in its subfolder. No test changes it."""
    host = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        with_few_packs(patch)
        site(out=host / SUBFOLDER, first=WEEK[0], to=WEEK[-1], title=TITLE)
    return host


@pytest.fixture(scope="module")
def url(built):
    with serving(built) as address:
        yield address
