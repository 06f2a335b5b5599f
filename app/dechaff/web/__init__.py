"""The pages and the JSON API."""

from collections.abc import Sequence

from flask import Flask

from dechaff.paths import ROOT
from dechaff.services.instance import Instance
from dechaff.web import (
    access,
    accounts,
    api,
    browsing,
    comparisons,
    copies,
    corpora,
    documents,
    errors,
    explore,
    exports,
    failures,
    history,
    imports,
    labelling,
    people,
    predicting,
    protection,
    reports,
    review,
    rules,
    settings,
    studies,
    suspects,
    team,
    values,
)

BLUEPRINTS = (
    accounts,
    api,
    browsing,
    comparisons,
    copies,
    corpora,
    documents,
    explore,
    exports,
    history,
    imports,
    labelling,
    people,
    predicting,
    reports,
    review,
    rules,
    settings,
    studies,
    suspects,
    team,
)


def create_app(instance: Instance, *, hosts: Sequence[str] = ()) -> Flask:
    """Return the application for one instance. It answers to the loopback names and to `hosts`."""
    app = protection.App("dechaff", root_path=str(ROOT), instance_path=str(instance.folder))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    values.install(app)
    protection.install(app, instance, hosts)
    access.install(app, instance)
    errors.install(app)
    failures.install(app)
    for module in BLUEPRINTS:
        app.register_blueprint(module.bp)
    return app
