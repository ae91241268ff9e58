import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from tests.locales.messages import template
from tests.locales.pseudo import PSEUDO, pseudo


@pytest.fixture(scope="session")
def pseudo_locales(tmp_path_factory):
    folder, catalog = tmp_path_factory.mktemp("locales"), Catalog(PSEUDO, fuzzy=False)
    for message in filter(lambda message: message.id, template()):
        words = message.id
        if message.pluralizable:
            catalog.add(words, (pseudo(words[1]),) * catalog.num_plurals)
        else:
            catalog.add(words, pseudo(words), context=message.context)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, catalog)
    return folder
