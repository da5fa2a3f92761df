"""Wall time of each command from a cold start, and of its Python function in a warm process."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import haarlab
import haarlab_numerics as hn

EXAMPLES = Path(__file__).parents[1] / "examples"
HAARLAB = Path(sys.executable).with_name("haarlab")


def seconds(work):
    """The best of three runs, or one run of what is slow."""
    times = []
    while len(times) < 3 and sum(times) < 3:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def claims_file(folder, count):
    """Distinct claims, so that no cache answers for them."""
    text = "".join(
        f'[[claim]]\nname = "moment-{m}"\nsymbols = {{ k = "positive", b = "positive" }}\n'
        f'steps = ["Integral(x^(k+{m}/7)*exp(-b*x), (x, 0, oo))",'
        f' "gamma(k+1+{m}/7)/b^(k+1+{m}/7)"]\n'
        for m in range(count)
    )
    path = folder / f"claims-{count}.toml"
    path.write_text(text)
    return path


def cases(folder):
    """(name, the command's words, the same work in Python)."""
    rng = np.random.default_rng(0)
    yield "`--help`", ["--help"], None
    for digits in (50, 500):
        words = ["eval", "log_chi_mgf", "k=1000", "a=-10", "--digits", digits]
        yield (
            f"`eval`, {digits} digits",
            words,
            lambda d=digits: hn.mp.log_chi_mgf(1000, -10, digits=d),
        )
    yield "`show t-test.haar-integral`", ["show", "t-test.haar-integral"], None
    yield "`verify chi`", ["verify", "chi"], lambda: haarlab.verify("chi")
    yield "`verify`, the whole ledger", ["verify"], None
    yield "`generate --check`", ["generate", "--check"], None
    for count in (10, 100):
        path = claims_file(folder, count)
        yield f"`check`, {count} claims", ["check", path], lambda p=path: haarlab.check_file(p)
    for model in ("normal-or-laplace", "normal-or-logistic"):
        for n in (100, 1000):
            path, data = EXAMPLES / "models" / f"{model}.toml", rng.normal(size=n).round(4)
            words = ["derive", path, f"--data={','.join(map(str, data))}"]
            yield f"`derive`, {model}, n = {n}", words, lambda p=path, x=data: haarlab.derive(p, x)
    for count in (10, 100):
        ks, tilts = (
            ",".join(f"{x:.3f}" for x in rng.uniform(*span))
            for span in ((1, 900, count), (-9, 9, 100))
        )
        words = ["table", "log_chi_mgf", f"k={ks}", f"a={tilts}", "-o", folder / "table.csv"]
        yield f"`table`, {100 * count:,} values", words, None
    yield (
        "`audit`, the hard points of L",
        ["audit", "log_chi_mgf", "haarlab_numerics:log_chi_mgf"],
        None,
    )
    for n in (100_000, 1_000_000):
        path = folder / f"data-{n}.csv"
        np.savetxt(path, rng.normal(size=n), "%.5f", header="a", comments="")
        words = ["test", "t", path, "--column", "a", "--delta", "0.01"]
        yield f"`test t`, {n:,} rows", words, lambda p=path: haarlab.t_test(p, "a", delta=0.01)


def main():
    print("| work | command, s | Python, s |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, words, function in cases(Path(folder)):
            command = [HAARLAB, *map(str, words)]
            cold = seconds(lambda c=command: subprocess.run(c, check=True, capture_output=True))
            warm = f"{seconds(function):.2g}" if function else ""
            print(f"| {name} | {cold:.2f} | {warm} |", flush=True)


if __name__ == "__main__":
    main()
