from dechaff.services.jobs import registry
from dechaff.web.filters import JOB_TITLES


def test_every_kind_of_job_has_a_title():
    assert JOB_TITLES.keys() == registry.JOBS.keys()
