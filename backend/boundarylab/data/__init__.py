"""Where points come from: generators, bundled tables and the files that people bring."""
