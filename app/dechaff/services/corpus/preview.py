"""How an upload would be read, before it is imported."""

from dechaff.formats.options import ReadOptions
from dechaff.formats.preview import Preview, preview
from dechaff.services.corpus import uploads
from dechaff.services.corpus.corpora import Settings, list_corpora
from dechaff.services.corpus.importing import options_to_extend
from dechaff.services.corpus.sampling import SampleFilter
from dechaff.services.instance import Instance


def preview_upload(instance: Instance, upload: str, corpus: str, settings: Settings, options: ReadOptions) -> Preview:
    """Preview an upload as it would go into `corpus`, which need not exist or be named yet."""
    paths = uploads.chosen_paths(instance, upload)
    stored = next((each for each in list_corpora(instance) if each.name == corpus), None)
    if stored is None:
        return preview(paths, options.for_tokenizer(settings.tokenizer), set())
    with instance.db.read() as db:
        options, known = options_to_extend(db, stored, options), SampleFilter(db, stored.id).whole
    return preview(paths, options, known)
