"""Each file here defines a `blueprint` for one feature. The app registers them all."""
