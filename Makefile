# make check [CASES=dir] [EXPECTED=dir] [REPORT=file] [ARGS='flags'] [PROGRAM='command']
# make bless [CASES=dir] [EXPECTED=dir] [ARGS=--force]
# make dist [PROFILE=release]
#
# CASES, EXPECTED and REPORT are paths, taken as they are. ARGS and PROGRAM are shell words.

CARGO ?= cargo
CASES ?= cases
MATURIN ?= maturin
PROFILE ?= dist
unexport CASES EXPECTED REPORT ARGS PROGRAM

quote = '$(subst ','\'',$(value $(1)))'
flag = $(if $(value $(2)),$(1)=$(call quote,$(2)))

gridjudge = $(CARGO) run --release --locked --
suite = $(call quote,CASES) $(call flag,--expected,EXPECTED) $(value ARGS)

.PHONY: check bless test lint bench dist

check:
	@$(gridjudge) check $(suite) $(call flag,--report,REPORT) $(if $(value PROGRAM),-- $(value PROGRAM))

bless:
	@$(gridjudge) bless $(suite)

test:
	$(CARGO) test --release --locked

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) check --locked --all-targets
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --no-deps --lib --document-private-items

bench:
	$(CARGO) bench --locked --bench ratios -- $(value ARGS)

# A wheel and an archive in dist/. The binary has its C library built in, but on macOS, which allows no such thing.
dist: host = $(shell rustc --print host-tuple)
dist: name = gridjudge-$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)-$(host)
dist:
	@$(MATURIN) --version || { echo 'make dist needs maturin: pip install maturin'; exit 1; }
	rm -rf dist
	$(MATURIN) build --locked --profile $(PROFILE) --out dist -- $(if $(findstring apple,$(host)),,-Ctarget-feature=+crt-static) -Cstrip=symbols
	mkdir dist/$(name)
	cp -R target/$(PROFILE)/gridjudge$(if $(findstring windows,$(host)),.exe) README.md LICENSE docs dist/$(name)
	tar -czf dist/$(name).tar.gz -C dist $(name)
	rm -r dist/$(name)
