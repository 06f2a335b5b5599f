"""scikit-learn estimators. `learn.registry` names them."""
