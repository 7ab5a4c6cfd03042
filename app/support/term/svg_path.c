#include "support/term/svg_path.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { LINES_IN_A_CURVE = 12 };

typedef struct path_reader {
    const char *rest;
    point at;
    point origin; /* of the present command's coordinates */
    line_visitor *visit;
    void *context;
} path_reader;

static double read_number(path_reader *self) {
    char *end = NULL;
    double number = strtod(self->rest, &end);
    self->rest = end;
    return number;
}

static point read_point(path_reader *self) {
    double x = self->origin.x + read_number(self);
    return (point){x, self->origin.y + read_number(self)};
}

static void line_to(path_reader *self, point to) {
    self->visit(self->context, self->at, to);
    self->at = to;
}

/* A Bézier curve, by de Casteljau's algorithm. */
static void read_curve(path_reader *self, int degree) {
    point controls[4] = {self->at};
    for (int i = 1; i <= degree; i++) controls[i] = read_point(self);
    for (int step = 1; step <= LINES_IN_A_CURVE; step++) {
        double t = (double)step / LINES_IN_A_CURVE;
        point mix[4] = {controls[0], controls[1], controls[2], controls[3]};
        for (int count = degree; count > 0; count--)
            for (int i = 0; i < count; i++)
                mix[i] = (point){mix[i].x * (1 - t) + mix[i + 1].x * t, mix[i].y * (1 - t) + mix[i + 1].y * t};
        line_to(self, mix[0]);
    }
}

static void read_arc(path_reader *self) {
    enum { RADIUS, SECOND_RADIUS, ROTATION, IS_LARGE, IS_CLOCKWISE, FIELDS };
    double fields[FIELDS];
    for (int i = 0; i < FIELDS; i++) fields[i] = read_number(self);
    point from = self->at;
    point to = read_point(self);
    double chord = hypot(to.x - from.x, to.y - from.y);
    double radius = fmax(fields[RADIUS], chord / 2);
    double angle = 2 * asin(chord / 2 / radius);
    if (fields[IS_LARGE] > 0) angle = 2 * M_PI - angle;
    if (fields[IS_CLOCKWISE] <= 0) angle = -angle;
    double offset = 0.5 / tan(angle / 2); /* of the centre from the chord, in chords */
    point centre = {(from.x + to.x) / 2 - (to.y - from.y) * offset, (from.y + to.y) / 2 + (to.x - from.x) * offset};
    double start = atan2(from.y - centre.y, from.x - centre.x);
    for (int step = 1; step < LINES_IN_A_CURVE; step++) {
        double direction = start + angle * step / LINES_IN_A_CURVE;
        line_to(self, (point){centre.x + radius * cos(direction), centre.y + radius * sin(direction)});
    }
    line_to(self, to);
}

void flatten_path(const char *data, line_visitor *visit, void *context) {
    path_reader self = {.rest = data, .visit = visit, .context = context};
    point start = {0, 0};
    for (;;) {
        int command = (unsigned char)*self.rest++;
        self.origin = islower(command) ? self.at : (point){0, 0};
        switch (toupper(command)) {
        case 'M': self.at = start = read_point(&self); break;
        case 'L': line_to(&self, read_point(&self)); break;
        case 'H': line_to(&self, (point){self.origin.x + read_number(&self), self.at.y}); break;
        case 'V': line_to(&self, (point){self.at.x, self.origin.y + read_number(&self)}); break;
        case 'Q': read_curve(&self, 2); break;
        case 'C': read_curve(&self, 3); break;
        case 'A': read_arc(&self); break;
        case 'Z': line_to(&self, start); break;
        default: return;
        }
    }
}
