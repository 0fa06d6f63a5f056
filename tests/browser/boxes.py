"""Boxes on screen, each with a left, top, right and bottom."""

_AXES = (("left", "right"), ("top", "bottom"))


def is_within(inner, outer):
    """Whether one box lies in another, give or take rounding."""
    return all(inner[low] > outer[low] - 1 and inner[high] < outer[high] + 1 for low, high in _AXES)


def overlap(one, other):
    """The middle of what two boxes share, or None."""
    spans = [(max(one[low], other[low]), min(one[high], other[high])) for low, high in _AXES]
    return [sum(span) / 2 for span in spans] if all(low < high for low, high in spans) else None
