#include "bitboard/bitboard.h"

#ifdef FPLI_X86_BACKENDS

static const backend *supported(fpl_backend id) {
    __builtin_cpu_init(); /* we may be called from a constructor that runs before the compiler's own */
    bool popcnt = __builtin_cpu_supports("popcnt");
    bool bmi2 =
        popcnt && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
    bool avx512 = bmi2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
    if (id == FPL_BACKEND_POPCNT && popcnt) return &fpli_bitboard_popcnt;
    if (id == FPL_BACKEND_BMI2 && bmi2) return &fpli_bitboard_bmi2;
    if (id == FPL_BACKEND_AVX512 && avx512) return &fpli_bitboard_avx512;
    return id == FPL_BACKEND_PORTABLE ? &fpli_bitboard_portable : NULL;
}

const backend *fpli_bitboard_backend(fpl_backend id) {
    if (id != FPL_BACKEND_AUTO) return supported(id);
    __builtin_cpu_init();
    /* Before Zen 3, AMD runs PEXT in microcode. */
    bool slow_pext = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    fpl_backend best = slow_pext ? FPL_BACKEND_POPCNT : FPL_BACKEND_AVX512;
    while (!supported(best)) best--;
    return supported(best);
}

#else

const backend *fpli_bitboard_backend(fpl_backend id) {
    return id == FPL_BACKEND_AUTO || id == FPL_BACKEND_PORTABLE ? &fpli_bitboard_portable : NULL;
}

#endif
