# A thin front to CMake. Extra settings go in CMAKE_FLAGS, and another folder in BUILD.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CONFIGURE = cmake -S . -B $(BUILD) --log-level=NOTICE $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
CTEST = cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all play setup setup-all with-tests test test-all soak bench lint format clean

all:
	@$(CONFIGURE)
	@$(COMPILE) --target fairply_products

play: all
	@$(BUILD)/fairply

setup:
	@sh tools/packages.sh install test

setup-all:
	@sh tools/packages.sh install test all lint

with-tests:
	@$(CONFIGURE) -DFAIRPLY_TESTS=ON
	@$(COMPILE)

test:
	@sh tools/packages.sh check test
	@$(MAKE) with-tests
	@$(CTEST) --label-exclude 'all|soak'

test-all:
	@sh tools/packages.sh check test all
	@$(MAKE) with-tests
	@$(CTEST) --label-exclude soak

soak: with-tests
	@$(CTEST) --label-regex soak

bench: with-tests
	@python3 bench/compare.py --build $(BUILD) $(BENCH_FLAGS)

lint: with-tests
	@sh tools/lint.sh $(BUILD)

format:
	@git ls-files -co --exclude-standard '*.c' '*.h' | xargs clang-format -i

clean:
	rm -rf $(BUILD)
