"""Spreadsheets: a file's bytes to typed rows, and typed rows to a workbook. Nothing here touches a campaign."""
