from typing import NamedTuple


class Figure(NamedTuple):
    """With a baseline, the bounds are on the ratio. With no bound, it is only reported."""

    name: str
    value: float
    baseline: float | None = None
    least: float | None = None
    most: float | None = None

    @property
    def judged(self):
        return self.value if self.baseline is None else self.value / self.baseline

    @property
    def passes(self):
        high_enough = self.least is None or self.judged >= self.least
        return high_enough and (self.most is None or self.judged <= self.most)

    def cells(self):
        compared = ["", ""]
        if self.baseline is not None:
            compared = [_number(self.baseline), f"{self.judged:.2f}"]
        if self.least is None and self.most is None:
            return self.name, _number(self.value), *compared, "", ""
        target = f"<= {self.most:.3g}" if self.least is None else f">= {self.least:.3g}"
        return self.name, _number(self.value), *compared, target, "pass" if self.passes else "FAIL"


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
