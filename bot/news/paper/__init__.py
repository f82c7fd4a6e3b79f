"""The paper in words. It is written from the campaign as it now is, so what the GM has since hidden is left out."""
