"""What a support vector machine's margin promises about new documents (Vapnik 1998)."""

import math
from statistics import fmean
from typing import Any

from dechaff.learn.evaluation.metrics import SIGNIFICANCE


def vc_dimension(diameter: float, margin: float, dimensions: float) -> int:
    """Bound the VC dimension of hyperplanes with this whole margin on vectors inside a sphere of this diameter."""
    return int(min(math.ceil((diameter / margin) ** 2), dimensions)) + 1


def risk_bound(training_error: float, documents: int, capacity: int) -> float:
    """Return the error that, with 95% confidence, is not exceeded on new documents. At 1 or more it says nothing."""
    # No set shatters more points than it has; past that, the formula would fall again and then turn negative.
    capacity = min(capacity, documents)
    doubt = capacity * (math.log(2 * documents / capacity) + 1) - math.log(SIGNIFICANCE / 4)
    return training_error + math.sqrt(doubt / documents)


def summarise(details: list[dict[str, Any]], *, linear: bool) -> dict[str, float]:
    """Average over the machines that an outcome's `details` describe. Without any, the result is empty.

    A kernel's space has more dimensions than there are features, so only the margin bounds its capacity.
    """
    machines = []
    for fold in details:
        for machine in fold.get("by_class", ()):
            diameter, documents = 2 * fold["radius"], fold["training_documents"]
            capacity = vc_dimension(diameter, machine["margin"], fold["features"] if linear else math.inf)
            machines.append(
                {name: machine[name] for name in ("support_vectors", "margin", "training_error")}
                | {"training_documents": documents, "cost": fold["cost"], "diameter": diameter}
                | {"vc_dimension": capacity, "risk_bound": risk_bound(machine["training_error"], documents, capacity)}
            )
    return {name: fmean(machine[name] for machine in machines) for name in machines[0]} if machines else {}
