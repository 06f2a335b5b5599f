"""The pages and the JSON API."""

from collections.abc import Sequence

from flask import Flask

from dechaff.cleaning.actions import ACTIONS, RULE_ACTIONS, Action, Does
from dechaff.paths import ROOT
from dechaff.services.instance import Instance
from dechaff.web import errors, params, security
from dechaff.web.api import routes
from dechaff.web.navigation import navigation
from dechaff.web.pages import (
    accounts,
    browsing,
    corpora,
    documents,
    explore,
    exports,
    history,
    imports,
    labelling,
    people,
    predict,
    reports,
    review,
    settings,
    studies,
    suspects,
    team,
)

BLUEPRINTS = (
    accounts,
    routes,
    browsing,
    corpora,
    documents,
    explore,
    exports,
    history,
    imports,
    labelling,
    people,
    predict,
    reports,
    review,
    settings,
    studies,
    suspects,
    team,
)


def create_app(instance: Instance, *, hosts: Sequence[str] = ()) -> Flask:
    """Return the application for one instance. It answers to the loopback names and to `hosts`."""
    app = security.App("dechaff", root_path=str(ROOT), instance_path=str(instance.folder))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        Action=Action, Does=Does, ACTIONS=ACTIONS, RULE_ACTIONS=RULE_ACTIONS, navigation=navigation
    )
    params.install(app)
    security.install_protection(app, instance, hosts)
    security.install_sign_in(app, instance)
    errors.install(app)
    for module in BLUEPRINTS:
        app.register_blueprint(module.bp)
    app.view_functions = {name: params.with_arguments(view) for name, view in app.view_functions.items()}
    return app
