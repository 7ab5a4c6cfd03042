/* The logistic function, without libm. */
#ifndef FPLI_BASE_LOGISTIC_H
#define FPLI_BASE_LOGISTIC_H

/* Within a ten-thousandth of 1 / (1 + e^-x). It takes a short series for e^(-x/64), and squares that six times. */
static inline float logistic(float x) {
    float small = (x < -16 ? 16 : x > 16 ? -16 : -x) / 64;
    float power = 1 + small * (1 + small * (0.5F + small / 6));
    for (int i = 0; i < 6; i++) power *= power;
    return 1 / (1 + power);
}

#endif
