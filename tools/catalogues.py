"""Keep the catalogues up to date with the source, and compile them. Run: make words [NEW=CODE]"""

import argparse
import io
import json
import re
import shutil
from copy import deepcopy
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "thirtyone"
SOURCES = PACKAGE / "language" / "catalogues"
COMPILED = PACKAGE / "language" / "compiled"

KEYWORDS = {"tr": (1,), "trc": ((1, "c"), 2), "trn": (1, 2)}
METHODS = [("**.py", "python"), ("web/js/**.js", "javascript")]
OPTIONS = {"web/js/**.js": {"parse_template_string": True, "jsx": False}}
OWN_NAME = "English", "the name of this language in itself"
# Plural rules repeat after this many counts, in steps of 100.
PLURAL_TABLE = 200
_UNUSED_HEADERS = re.compile(
    rb'^"(Project-Id-Version|Report-Msgid-Bugs-To|POT?-\w+-Date|Last-Translator|Language-Team|Generated-By):.*\n', re.M
)


def extract():
    """Return a catalogue of every entry in the source, with its files and its notes for translators."""
    template = Catalog()
    found = extract_from_dir(PACKAGE, METHODS, OPTIONS, KEYWORDS, ["Translators:"], strip_comment_tags=True)
    for file, _, text, notes, context in found:
        note = [" ".join(notes)] if notes else []
        # Line numbers are left out, or every edit of the source would change the catalogues.
        template.add(text, None, [(Path(file).as_posix(), None)], auto_comments=note, context=context)
    template.add(OWN_NAME[0], context=OWN_NAME[1])
    for message in template:
        # Babel takes a per cent sign for a placeholder, and ours are only in braces.
        message.flags.discard("python-format")
    return template


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale=path.stem.replace("-", "_"), abort_invalid=True)


def updated(catalogue, template):
    """Return the template's entries, in its order, with the translations that `catalogue` has for them."""
    fresh = Catalog(catalogue.locale, header_comment=catalogue.header_comment, fuzzy=False)
    fresh.mime_headers = catalogue.mime_headers
    for message in entries(template):
        new, old = message.clone(), catalogue.get(message.id, message.context)
        new.string = ("",) * catalogue.num_plurals if new.pluralizable else ""
        if old and old.id == message.id:
            new.string, new.user_comments = old.string, old.user_comments
            new.flags |= old.flags & {"fuzzy"}
        fresh[new.id] = new
    return fresh


def write(catalogue, file):
    """Write a .po file, without the header lines that are blank or hold changing dates."""
    text = io.BytesIO()
    write_po(text, catalogue, width=120, include_lineno=False)
    file.write(_UNUSED_HEADERS.sub(b"", text.getvalue()))


def entries(catalogue):
    return [message for message in catalogue if message.id]


def problems(catalogue, template):
    """Yield a message for each entry that is missing, fuzzy or stale, or whose placeholders differ from the English."""
    for message in entries(template):
        own = catalogue.get(message.id, message.context)
        if not own or own.id != message.id or own.fuzzy or not all(forms(own.string)):
            yield f"missing: {message.id!r}"
            continue
        english = [placeholders(text) for text in forms(message.id)]
        allowed = english[0] | english[-1]
        for place, text in enumerate(forms(own.string)):
            # The first plural form may put its count into words, as in "one life".
            needed = allowed - {"count"} if message.pluralizable and place == 0 else allowed
            if not needed <= placeholders(text) <= allowed:
                yield f"placeholders differ: {text!r} for {message.id!r}"
    for message in entries(catalogue):
        if not template.get(message.id, message.context):
            yield f"stale: {message.id!r}"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    try:
        return {name + spec + (kind or "") for _, name, spec, kind in Formatter().parse(text) if name is not None}
    except ValueError:
        return {"an unmatched brace"}


def compile_all(catalogues, folder):
    """Write each catalogue for Python, its page's part for the browser, and the list of languages."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    names = {"en": OWN_NAME[0]}
    for code, catalogue in catalogues.items():
        names[code] = catalogue.get(*OWN_NAME).string or code
        with (folder / f"{code}.mo").open("wb") as file:
            write_mo(file, _for_python(catalogue))
        _write_json(folder / f"{code}.json", _for_the_page(catalogue))
    _write_json(folder / "index.json", names)


def _for_python(catalogue):
    """Leave out what only the page says, because the site downloads every language's file."""
    smaller = deepcopy(catalogue)
    for message in entries(catalogue):
        if message.locations and all(file.startswith("web/") for file, _ in message.locations):
            smaller.delete(message.id, message.context)
    return smaller


def _for_the_page(catalogue):
    """Return the page's entries. As in gettext, a key is the English singular, after any context and U+0004."""
    words = {
        (f"{message.context}\x04" if message.context else "") + forms(message.id)[0]: message.string
        for message in entries(catalogue)
        if all(forms(message.string)) and any(file.startswith("web/") for file, _ in message.locations)
    }
    form_of = c2py(catalogue.plural_expr)
    return {"plurals": "".join(str(form_of(count)) for count in range(PLURAL_TABLE)), "words": words}


def _write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def shipped():
    return {path.stem: read(path) for path in sorted(SOURCES.glob("*.po"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new", metavar="CODE", help="begin a catalogue for this language, such as nl or pt-BR")
    parser.add_argument("--compile", action="store_true", help="only compile")
    options, catalogues = parser.parse_args(), shipped()
    if options.new and options.new not in catalogues:
        header = "# The words of thirtyone in one language. docs/languages.md says how to work on this file."
        catalogues[options.new] = Catalog(options.new.replace("-", "_"), header_comment=header, project="thirtyone")
    template = None if options.compile else extract()
    for code in catalogues if template else ():
        catalogues[code] = updated(catalogues[code], template)
        with (SOURCES / f"{code}.po").open("wb") as file:
            write(catalogues[code], file)
        print(f"{code}.po: {len(list(problems(catalogues[code], template)))} entries need work")
    compile_all(catalogues, COMPILED)


if __name__ == "__main__":
    main()
