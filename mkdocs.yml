# The manual as a site: run tools/site.
site_name: grundy
site_dir: build-site
strict: true
use_directory_urls: false
hooks: [tools/site_hook.py]
theme:
  name: mkdocs
  highlightjs: false
markdown_extensions:
  - toc:
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Home: index.md
  - Learn: [tutorial.md, recipes.md, gallery.md, glossary.md]
  - Games: [games.md, rules.md, notation.md, families.md]
  - Questions: [commands.md, sums.md, positions.md, periods.md, proofs.md, misere.md]
  - Tools: [install.md, python.md, library.md, export.md, store.md, long-runs.md]
  - Methods:
      - algorithms.md
      - period-method.md
      - proof-method.md
      - performance.md
      - architecture.md
      - store-format.md
  - Results: [results.md, bibliography.md, changelog.md]
