"""Features, models and their evaluation. Nothing is imported here, so that `catalog` loads without scikit-learn."""
