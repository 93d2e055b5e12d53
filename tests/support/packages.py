"""Small office files, PDFs and archives, written by hand so that the readers are not tested against themselves."""

import io
import tarfile
import zipfile

_OFFICE = "http://schemas.openxmlformats.org"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stored.getvalue()


def tarred(files):
    stored = io.BytesIO()
    with tarfile.open(fileobj=stored, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stored.getvalue()


def docx(body, notes=""):
    def link(kind, target):
        relation = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{relation}</Relationships>'

    word = f'xmlns="{_OFFICE}/wordprocessingml/2006/main"'
    types = '<Default Extension="xml" ContentType="application/xml"/>'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">{types}</Types>',
            "_rels/.rels": link("officeDocument", "word/document.xml"),
            "word/document.xml": f"<document {word}><body>{body}</body></document>",
            "word/_rels/document.xml.rels": link("footnotes", "footnotes.xml"),
            "word/footnotes.xml": f"<footnotes {word}>{notes}</footnotes>",
        }
    )


def odt(body):
    content = f'<document-content xmlns="urn:oasis"><styles>no</styles><body>{body}</body></document-content>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def epub(chapters):
    """The chapters are stored last first."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="{n}"/>' for n in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:c"><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f'<package xmlns="urn:p"><manifest>{items}</manifest><spine>{spine}</spine></package>',
            **{f"book/c {n}.xhtml": chapters[n] for n in reversed(numbers)},
        }
    )


def pdf(lines):
    """One page, in a standard Chinese font whose codes are UTF-16."""
    shown = " ".join(f"<{line.encode('utf-16-be').hex()}> Tj T*" for line in lines)
    content = f"BT /F 10 Tf 14 TL 20 700 Td {shown} ET"
    font = "/Type/Font/BaseFont/MSung-Light"
    glyphs = f"<<{font}/Subtype/CIDFontType0/CIDSystemInfo<</Registry(Adobe)/Ordering(CNS1)/Supplement 0>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        f"<<{font}/Subtype/Type0/Encoding/UniCNS-UCS2-H/DescendantFonts[{glyphs}]>>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()
