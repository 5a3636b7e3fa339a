"""The ways in which an editor saves a DOS text file again."""


def saved_again(data, blank_lines=True):
    text = data.partition(b"\x1a")[0].decode("cp437")
    trimmed = "\r\n".join(line.rstrip(" ") for line in text.split("\r\n"))
    forms = {
        "lf": text.replace("\r\n", "\n").encode("cp437"),
        "utf-8": text.encode(),
        "bom": text.encode("utf-8-sig"),
        "utf-16": text.encode("utf-16"),
        "utf-16-be": ("\ufeff" + text).encode("utf-16-be"),
        "trimmed": trimmed.encode("cp437"),
        "trailing blank lines": (text + "\r\n\r\n").encode("cp437"),
        "all at once": trimmed.replace("\r\n", "\n").encode("utf-8-sig"),
    }
    if blank_lines and "\r\n" in text:
        forms["blank lines"] = ("\r\n" + text.replace("\r\n", "\r\n\r\n")).encode("cp437")
    return forms
