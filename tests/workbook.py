"""usage: workbook.py FILE. Prints each sheet as openpyxl reads it, a JSON object a line."""
import json
import sys

import openpyxl

stored, written = (openpyxl.load_workbook(sys.argv[1], data_only=flag) for flag in (True, False))
for sheet in written:
    print(json.dumps({
        "name": sheet.title,
        "active": sheet is written.active,
        "values": list(stored[sheet.title].values),
        "formulas": [cell.value for row in sheet for cell in row if cell.data_type == "f"],
        "formats": [cell.number_format for cell in sheet[2]],
        "bold": sheet["A1"].font.b,
        "frozen": sheet.freeze_panes,
        "filter": sheet.auto_filter.ref,
        "width": sheet.column_dimensions["A"].width,
        "height": sheet.row_dimensions[2].height,
        "coloured": [str(rule.sqref) for rule in sheet.conditional_formatting],
        "charts": [{"kind": chart.tagname, "series": len(chart.series)} for chart in sheet._charts],
        "titles": [chart.title.tx.rich.p[0].r[0].t for chart in sheet._charts],
        "categories": [(one.cat.numRef or one.cat.strRef).f for chart in sheet._charts
                       for one in chart.series if one.cat],
    }))
