from typing import NamedTuple


class Figure(NamedTuple):
    """With a baseline, `least` and `most` bound the ratio. With no bound, it is a report."""

    name: str
    value: float
    baseline: float | None = None
    least: float | None = None
    most: float | None = None
    most_above: float | None = None

    @property
    def judged(self):
        return self.value if self.baseline is None else self.value / self.baseline

    @property
    def passes(self):
        if self.most_above is not None:
            return self.value - self.baseline <= self.most_above
        high_enough = self.least is None or self.judged >= self.least
        return high_enough and (self.most is None or self.judged <= self.most)

    def cells(self):
        compared = ["", ""]
        if self.baseline is not None:
            compared = [_number(self.baseline), f"{self.judged:.2f}"]
        if self.most_above is not None:
            target = f"<= baseline + {self.most_above:g}"
        elif self.least is not None:
            target = f">= {self.least:.3g}"
        elif self.most is not None:
            target = f"<= {self.most:.3g}"
        else:
            return self.name, _number(self.value), *compared, "", ""
        return self.name, _number(self.value), *compared, target, "pass" if self.passes else "FAIL"


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
