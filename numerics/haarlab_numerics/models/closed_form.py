"""A closed form of log e in sums over the data, for any arithmetic."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from haarlab_numerics.errors import DomainError
from haarlab_numerics.models.design import Design, Rational, Samples
from haarlab_numerics.models.generated import Generated, supplied


@dataclass(frozen=True)
class ClosedForm:
    design: Design
    sums: Sequence[tuple[int, Generated]]  # a sample, and the term for one observation of it
    log_ratio: Generated  # of the sizes, the sums and the parameters
    converges_if_positive: Sequence[Generated] = ()
    needs_nonzero_data: bool = False

    def read(
        self, data: Sequence[Sequence[Any]], parameters: Mapping[str, Any]
    ) -> tuple[Samples, list[Rational]]:
        samples = self.design.read_samples(data)
        if self.needs_nonzero_data and any(x == 0 for sample in samples for x in sample):
            raise DomainError("A density is zero or infinite at the observation 0.")
        return samples, self.design.read_parameters(parameters)

    def at(
        self,
        samples: Samples,
        values: Sequence[Rational],
        number: Callable[[Rational], Any],
        library: Mapping[str, Generated],
    ) -> Any:
        """log e at the present precision of the arithmetic that `number` converts to."""
        parameters = [number(value) for value in values]
        arguments = [number(len(sample)) for sample in samples]
        for which, term in self.sums:
            function = supplied(term, library)
            arguments.append(sum(function(number(x), *parameters) for x in samples[which]))
        for condition in self.converges_if_positive:
            if supplied(condition, library)(*arguments, *parameters) <= 0:
                raise DomainError("The Haar integral diverges for these data.")
        return supplied(self.log_ratio, library)(*arguments, *parameters)
