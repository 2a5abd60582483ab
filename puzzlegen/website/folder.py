"""A site's folder, which the publisher may have files in too. It replaces and deletes only what it wrote itself."""

import datetime
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from markupsafe import escape

from puzzlegen.batch.files import check_free, write_file, writing
from puzzlegen.website.page import DEFAULT_TITLE, digest
from solver.game.errors import BandidaError, printable
from solver.words.catalogue import Catalogue

RECORD = "bandida-site.json"
OWN_STYLE = "custom.css"


class Written(NamedTuple):
    digest: str  # of the file as it was written
    source: str = ""  # a digest of what a puzzle's file was made from, so that it is made again only when that changes


class Record(msgspec.Struct):
    """What a site remembers from one build to the next."""

    title: str = DEFAULT_TITLE
    url: str = ""
    lang: str | Catalogue = "en"  # a publisher's own is kept whole, since a later build may not find its file
    numbers: dict[datetime.date, int] = {}  # of every day that it has ever held
    removed: list[datetime.date] = []
    late: list[list[str]] = []  # runs of days that were added after they had begun somewhere, each with when
    files: dict[str, Written] = {}


class Folder:
    def __init__(self, path: Path, *, force: bool) -> None:
        self.path, self._force = path, force
        self.record = Record()
        if (path / RECORD).exists():
            try:
                self.record = msgspec.json.decode((path / RECORD).read_bytes(), type=Record)
            except msgspec.MsgspecError:
                remedy = "restore it, or delete it and build with --force and the site's --title, --lang and --url"
                raise self.damaged(RECORD, remedy) from None

    def damaged(self, name: str, remedy: str) -> BandidaError:
        return BandidaError(f"{printable(os.fspath(self.path / name))} is damaged: {remedy}")

    def is_made_from(self, name: str, source: str) -> bool:
        return name in self.record.files and self.record.files[name].source == source and (self.path / name).exists()

    def is_publishers(self, name: str) -> bool:
        """Whether a file is there that the site did not write, or that has been edited since."""
        file, written = self.path / name, self.record.files.get(name)
        return file.exists() and not (file.is_file() and written and written.digest == digest(file.read_bytes()))

    def check(self, files: Mapping[str, bytes], outdated: Iterable[str] = ()) -> dict[str, bytes]:
        """Refuses to lose the publisher's work, by writing these files or by going on without the outdated ones.

        Gives the files that are to be written. An edited one stays for as long as the site has nothing new for it.
        """
        wanted = dict(files)
        for name in filter(self.is_publishers, [*files, *outdated]):
            file, written = self.path / name, self.record.files.get(name)
            check_free(file, force=True)
            if self._force or files.get(name) == file.read_bytes():
                continue
            if not written:
                check_free(file)
            elif name in files and written.digest == digest(files[name]):
                del wanted[name]
            else:
                advice = f" Your own styles last if you put them in {OWN_STYLE}." if name.endswith(".css") else ""
                raise BandidaError(
                    f"{printable(os.fspath(file))} has been edited, and this build would drop the edit: keep a copy, "
                    f"and add --force.{advice}".removesuffix(".")
                )
        return wanted

    def write(self, files: Mapping[str, bytes], sources: Mapping[str, str] | None = None) -> None:
        for name, data in self.check(files).items():
            write_file(self.path / name, data, force=True)
        for name, data in files.items():
            self.record.files[name] = Written(digest(data), (sources or {}).get(name, ""))

    def delete(self, names: Iterable[str]) -> None:
        """What the publisher has edited stays where it is, as their own."""
        for name in names:
            file = self.path / name
            if not self.is_publishers(name) and file.resolve().is_relative_to(self.path.resolve()):
                with writing(file):
                    file.unlink(missing_ok=True)
                with suppress(OSError):  # it ends at the first folder that is not empty
                    os.removedirs(file.parent)
            self.record.files.pop(name, None)

    def save(self) -> None:
        write_file(self.path / RECORD, msgspec.json.encode(self.record), force=True)

    def adopt_release_1_1(self) -> bool:
        """Release 1.1 kept no record. Makes one for such a site, and gives whether this is one.

        Its page is told from an edited one by the digests of what that release wrote.
        """
        if self.record.files or not all((self.path / name).is_file() for name in ("catalogue.json", "art.json")):
            return False
        try:
            index = json.loads((self.path / "index.json").read_bytes())
            self.record.title = str(index["title"])
            self.record.numbers = {datetime.date.fromisoformat(day["date"]): day["number"] for day in index["days"]}
        except (OSError, KeyError, TypeError, ValueError):
            raise self.damaged("index.json", "restore it from the published site") from None
        page: dict[str, str] = json.loads(Path(__file__).with_name("page-of-1.1.json").read_bytes())
        page["index.html"] = digest(page["index.html"].replace("{title}", escape(self.record.title)).encode())
        self.record.files = {name: Written(written) for name, written in page.items()}
        for pattern in ("index.json", "catalogue.json", "games/**/*.json", "answers/**/*.json", "pictures/*.png"):
            for file in self.path.glob(pattern):
                # A day's picture was written before its answers, so any other is the publisher's.
                later = self.path / "answers" / "daily" / f"{file.stem}.json"
                if file.suffix == ".json" or (later.exists() and file.stat().st_mtime <= later.stat().st_mtime):
                    self.record.files[file.relative_to(self.path).as_posix()] = Written(digest(file.read_bytes()))
        return True
