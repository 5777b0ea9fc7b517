#!/usr/bin/env python3
"""Measures `warpbook build` beside Hugo, mdBook and Pagefind, and exits 1 if it misses a target.

    cargo build --release
    benches/build.py [--warpbook PATH]

`corpus.py` writes the pages. It needs GNU time, and hugo, mdbook and Python's `pagefind[bin]` package. Sites go in the temporary folder.
"""

import argparse
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import corpus
from timing import judge, measure

PAGES, MANY_PAGES, GPUS = 2_000, 20_000, 10
PROJECT = Path(__file__).resolve().parent.parent


def write_site(generator, pages, folder, search=True):
    site = folder / f"{generator}-{pages}-{search}"
    corpus.write(generator, pages, site)
    if not search:
        with open(site / "site.yaml", "a") as config:
            config.write("search: false\n")
    return site


def rewritten(site):
    """A copy of a site in which every page has one more sentence."""
    copy = shutil.copytree(site, site.with_name(f"{site.name}-rewritten"))
    for page in copy.glob("content/**/*.md"):
        page.write_text(f"{page.read_text()}\nOne more sentence.\n")
    return copy


def shipped(folder, gpus):
    """A copy of this project's site, with each imported capture filed under several GPUs."""
    site = folder / f"shipped-{gpus}"
    for part in ("content", "kernels", "reports", "static"):
        shutil.copytree(PROJECT / part, site / part)
    shutil.copy(PROJECT / "site.yaml", site)
    for capture in list(site.glob("reports/sample_*/*")):
        for copy in range(1, gpus):
            shutil.copytree(capture, capture.with_name(f"{capture.name}-copy-{copy}"))
    return site


def compare(commands, runs):
    """Each command's cost, by name. After the first turn, each replaces its earlier output."""
    costs = dict(zip(commands, measure(list(commands.values()), runs)))
    for name, cost in costs.items():
        print(f"{name:32}{cost}")
    return costs.values()


def against_peers(build, folder):
    hugo_site = write_site("hugo", PAGES, folder)
    hugo = ["hugo", "--quiet", "--source", str(hugo_site)]
    pagefind = [sys.executable, "-m", "pagefind", "--silent", "--site", str(hugo_site / "public")]
    plain_site = write_site("warpbook", PAGES, folder, search=False)
    # These two take turns at one folder, so neither finds a page that it can keep.
    contested = ["--out", folder / "contested"]
    plain, changed, _, searchable, by_hugo, with_pagefind, _ = compare({
        "warpbook, no search": build(plain_site),
        "with every page changed": build(rewritten(plain_site)) + contested,
        "and changed back": build(plain_site) + contested,
        "warpbook": build(write_site("warpbook", PAGES, folder)),
        "Hugo": hugo,
        "Hugo and Pagefind": ["sh", "-c", f"{shlex.join(hugo)} && {shlex.join(pagefind)}"],
        "mdBook, with its search": ["mdbook", "build", write_site("mdbook", PAGES, folder)],
    }, runs=5)
    speedup, memory = by_hugo.wall / plain.wall, plain.memory / by_hugo.memory
    with_search = with_pagefind.wall / searchable.wall
    print(f"with every page changed, {by_hugo.wall / changed.wall:.3g} times as fast as Hugo")
    return [
        judge("at least 6 times as fast as Hugo", speedup, speedup >= 6),
        judge("less than 1 times Hugo's memory", memory, memory < 1),
        judge("at least 2 times as fast as Hugo and Pagefind", with_search, with_search >= 2),
    ]


def at_scale(build, folder):
    met = []
    for search in (False, True):
        sites = {f"{pages} pages, search {search}": write_site("warpbook", pages, folder, search) for pages in (PAGES, MANY_PAGES)}
        few, many = compare({name: build(site) for name, site in sites.items()}, runs=5)
        for what, growth in (("time", many.wall / few.wall), ("memory", many.memory / few.memory)):
            met.append(judge(f"10 times the pages take at most 12 times the {what}", growth, growth <= 12))
    return met


def own_site(build, folder):
    one, many = compare({"this site": build(shipped(folder, 1)), f"with {GPUS} GPUs": build(shipped(folder, GPUS))}, runs=5)
    growth = many.wall / one.wall
    return [
        judge("this site builds in under 1 second", one.wall, one.wall < 1),
        judge(f"{GPUS} GPUs take under {GPUS} times as long", growth, growth < GPUS),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--warpbook", default="target/release/warpbook")
    options = parser.parse_args()

    def build(site):
        return [options.warpbook, "build", "--root", site]

    with tempfile.TemporaryDirectory() as folder:
        folders = [Path(folder, name) for name in ("own", "peers", "scale")]
        met = own_site(build, folders[0]) + against_peers(build, folders[1]) + at_scale(build, folders[2])
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
