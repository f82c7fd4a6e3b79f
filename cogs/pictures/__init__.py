"""Charts and the case sheet. Their libraries are large, so they load when first needed."""
