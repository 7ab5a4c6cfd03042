/* What the library asks of a compiler beyond C11. Each has a plain fallback. */
#ifndef FPLI_BASE_COMPILER_H
#define FPLI_BASE_COMPILER_H

/* It makes the general board six times as slow to compile, so only a build for speed has it. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(FPLI_SANITIZED)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

#ifdef __GNUC__
#define NOINLINE __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define NOINLINE
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

/* To MinGW's GCC, `printf` means Microsoft's dialect, which lacks %zu; but in C11 it links a standard one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* Lets position-independent code address a table directly. */
#if defined(__GNUC__) && defined(__ELF__)
#define HIDDEN __attribute__((visibility("hidden")))
#else
#define HIDDEN
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int most(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp(int value, int low, int high) {
    return least(most(value, low), high);
}

#endif
