"""Tables and mail as other programs lay them out."""

import pytest
import xlsxwriter

from importing import pairs, read, read_file, write

MESSAGE = "From - Mon Jan 01 10:00:00 2024\nSubject: s\n\nBody\n\n"


def test_a_repeated_header_in_another_order_is_followed(tmp_path):
    content = "text,label,n\nOne,a,1\nn,text,label\n2,Two,b\ntext,label,n\nThree,a,3\n"
    assert pairs(read_file(tmp_path, "t.csv", content)[0]) == [("One", "a"), ("Two", "b"), ("Three", "a")]


@pytest.mark.parametrize(
    ("rows", "texts"),
    [('One\\, \\"q\\"\\\nmore,a\nTwo,b\n', ['One, "q"\nmore', "Two"]), ("Sad :\\,a\nTwo,b\n", ["Sad :\\", "Two"])],
)
def test_backslashes_stand_for_quotes_only_where_the_table_then_reads_evenly(tmp_path, rows, texts):
    assert pairs(read_file(tmp_path, "t.csv", "text,label\n" + rows)[0]) == list(zip(texts, "ab", strict=True))


@pytest.mark.parametrize(("last", "count"), [("1", 4), ("2", 3)])
def test_a_last_row_called_total_is_kept_if_its_number_is_a_usual_one(tmp_path, last, count):
    assert len(read_file(tmp_path, "t.csv", f"text,label\nHello,0\nBye,1\nPrice,1\nTotal,{last}\n")[0]) == count


def test_merged_cells_label_each_of_their_rows_and_sheets_can_be_a_split(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for side in ("train", "test"):
            sheet = book.add_worksheet(side)
            sheet.merge_range("B2:C2", "A title")
            sheet.write_row("B3", ["label", "text"])
            sheet.merge_range("B4:B5", "a")
            sheet.write_column("C4", ["One", "Two", "Three"])
    assert [(document.label, document.fold) for document in read(tmp_path / "t.xlsx")[0]] == [
        (label, side) for side in ("train", "test") for label in ("a", "a", None)
    ]


def test_a_mailbox_in_a_folder_needs_no_extension(tmp_path):
    documents, _ = read(write(tmp_path, {"Inbox": MESSAGE * 2, "one": MESSAGE}))
    assert [document.id for document in documents] == ["Inbox:1", "Inbox:2", "one"]


@pytest.mark.parametrize(
    "names", [("ham/cur/1", "ham/new/2", "spam/new/3"), ("ham/1", "ham.mbox/mbox", "spam.mbox/mbox")]
)
def test_a_mail_program_s_own_folders_are_no_classes(tmp_path, names):
    files = {name: MESSAGE + name for name in names}
    assert [document.label for document in read(write(tmp_path, files))[0]] == ["ham", "ham", "spam"]


def test_words_that_flowed_mail_broke_are_joined(tmp_path):
    head = "Content-Type: text/plain; format=flowed; delsp=yes\n\n"
    [document], _ = read_file(tmp_path, "a.eml", head + "A wo \nrd\n> and  \n> more \n-- \nMe\n")
    assert document.text == head + "A word\n> and more \n-- \nMe\n"
