"""The wheels that the guests hold."""

# Each one's repository, and the package in it.
WHEELS = {
    "pypi_beautifulsoup4": "bs4",
    "pypi_et_xmlfile": "et_xmlfile",
    "pypi_jinja2": "jinja2",
    "pypi_markupsafe": "markupsafe",
    "pypi_openpyxl": "openpyxl",
    "pypi_python_dateutil": "dateutil",
    "pypi_soupsieve": "soupsieve",
    "pypi_tabulate": "tabulate",
    "pypi_tomli_w": "tomli_w",
}
