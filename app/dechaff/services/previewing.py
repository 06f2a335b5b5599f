"""How an upload would be read, before it is imported."""

from sqlalchemy import select

from dechaff.formats.options import ReadOptions
from dechaff.formats.preview import Preview, preview
from dechaff.services import uploads
from dechaff.services.corpora import Settings
from dechaff.services.instance import Instance
from dechaff.store.tables import corpora, imports


def preview_upload(instance: Instance, upload: str, corpus: str, settings: Settings, options: ReadOptions) -> Preview:
    """Preview an upload as it would go into `corpus`, which need not exist or be named yet."""
    paths = uploads.chosen_paths(instance, upload)
    query = select(corpora.c.tokenizer, imports.c.digests).join(imports).where(corpora.c.name == corpus)
    with instance.db.read() as db:
        past = db.execute(query).all()
    tokenizer = past[0].tokenizer if past else settings.tokenizer
    known = {digest for row in past for digest in row.digests}
    return preview(paths, options.for_tokenizer(tokenizer), known)
