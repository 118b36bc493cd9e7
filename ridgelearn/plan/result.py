"""A planned split, which prints what it rests on."""

import textwrap
from dataclasses import dataclass

from .table import listing


def _percent(share: float) -> str:
    return f"{float(f'{100 * share:.2g}'):,g}%"


@dataclass(frozen=True, repr=False)
class Plan:
    """The answer of `plan_split`. Print it for a report.

    Attributes
    ----------
    train
        The number of training rows, to pass on to ``train_test_split`` as it is.
    test
        The number of test rows. Each count is at least 1.
    alpha
        The penalty planned for.
    n
        The effective number of features: the rank of X after centring.
    columns
        The number of columns of X.
    ignored
        The names of the constant and repeated columns.
    noise
        The estimated noise floor, sigma^2.
    kurtosis
        The estimated kurtosis of the noise.
    inflation
        tr Omega / (n + 1), the factor by which unequal variances inflate the error
        in the coefficients.
    neighbours
        The correlation of each residual with the next. It does not affect the split.
    relative_error
        The square root of the forecast IM, as a share of sigma^2.
    cost
        The share by which the trained model's mean squared prediction error exceeds
        that of a refit on all rows.
    """

    train: int
    test: int
    alpha: float
    n: int
    columns: int
    ignored: tuple[str, ...]
    noise: float
    kurtosis: float
    inflation: float
    neighbours: float
    relative_error: float
    cost: float

    def __repr__(self) -> str:
        m = self.train + self.test
        style = ",.0f" if 100 < self.noise < 1e9 else ".3g"
        estimates = {
            "effective n": f"{self.n:,} (X has {self.columns:,} column(s))",
            "noise floor": format(self.noise, style),
            "noise kurtosis": f"{self.kurtosis:.1f} (3 if normal)",
            "unequal variances": f"{self.inflation:.2f} (1 if equal)",
            "lag-1 correlation": f"{self.neighbours:z.2f} (near 0 if order is random)",
        }
        notes = [
            "Aim: a test error near the noise floor. Typical miss: "
            f"{_percent(self.relative_error)}.",
            "Cost: unless you refit on all rows, expect a mean squared prediction "
            f"error {_percent(abs(self.cost))} {'lower' if self.cost < 0 else 'higher'}"
            " than the refitted model's.",
            "Assumes: independent rows from one population (no groups, no time order), "
            "a random split, tails no heavier than these rows show, and "
            f"Ridge(alpha={self.alpha:g}) with an intercept, on the columns as given.",
        ]
        if self.ignored:
            notes.append(
                f"Constant or repeated: {listing(self.ignored)}. The plan is for a "
                "model without them."
            )
        return "\n".join(
            [
                f"Train on {self.train:,} of {m:,} rows ({self.train / m:.0%}), "
                f"and test on {self.test:,}.",
                "Estimated:",
                *(f"  {name:20}{value}" for name, value in estimates.items()),
                *(textwrap.fill(note, 72, subsequent_indent="  ") for note in notes),
            ]
        )
