/* A balance report as an SVG picture: the results in one bar, and then three bar charts. */
#include "commands/variants/balance.h"
#include "support/engine/piece_values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { WIDTH = 640, MARGIN = 24, BARS_AT = 200, BAR_ROOM = 360, ROW = 22, BAR = 15, SCORE_BAR = 30 };

#define ACCENT "#3b78a8"

typedef struct chart {
    buffer body;
    int top; /* of what comes next */
} chart;

/* White's, the draws' and Black's, in the order of drawing. */
static const struct {
    fpl_colour winner;
    const char *fill, *ink;
} shares[] = {{FPL_WHITE, "#f3efe6", "#222"}, {FPL_NO_COLOUR, "#a3a3a3", "#222"}, {FPL_BLACK, "#333", "#fff"}};

static void add_text(chart *self, double x, int y, const char *attributes, const char *text) {
    buffer_printf(&self->body, "<text x=\"%.1f\" y=\"%d\" %s>", x, y, attributes);
    for (; *text; text++) {
        const char *entity = *text == '<' ? "&lt;" : *text == '&' ? "&amp;" : *text == '>' ? "&gt;" : NULL;
        buffer_add(&self->body, entity ? entity : (char[]){*text, '\0'});
    }
    buffer_add(&self->body, "</text>\n");
}

static void add_box(chart *self, double x, double width, int height, const char *fill) {
    buffer_printf(
        &self->body,
        "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\" stroke=\"#555\" stroke-width=\".5\"/>\n", x,
        self->top, width, height, fill);
}

/* It empties the buffer. */
static void add_heading(chart *self, buffer *text) {
    add_text(self, MARGIN, self->top + 30, "font-weight=\"bold\"", text->data);
    self->top += 40;
    buffer_clear(text);
}

static void label_row(chart *self, const char *label, double end, int decimals, double number) {
    char value[32];
    snprintf(value, sizeof value, "%.*f", decimals, number);
    add_text(self, BARS_AT - 8, self->top + 12, "text-anchor=\"end\"", label);
    add_text(self, end + 6, self->top + 12, "fill=\"#555\"", value);
    self->top += ROW;
}

static void add_score(chart *self, const balance_report *report) {
    const fpl_variant *variant = fpl_position_variant(report->start);
    double room = WIDTH - 2 * MARGIN;
    double x = MARGIN;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double share = (double)report->by_winner[shares[i].winner] / (double)report->distinct;
        char label[64];
        char attributes[64];
        snprintf(label, sizeof label, "%s %.0f%%",
                 shares[i].winner == FPL_NO_COLOUR ? "Drawn" : fpl_variant_side_name(variant, shares[i].winner),
                 100 * share);
        snprintf(attributes, sizeof attributes, "text-anchor=\"middle\" fill=\"%s\"", shares[i].ink);
        add_box(self, x, share * room, SCORE_BAR, shares[i].fill);
        if (share > 0.13) add_text(self, x + share * room / 2, self->top + 20, attributes, label);
        x += share * room;
    }
    score_estimate found = report->white_score;
    int y = self->top + SCORE_BAR + 12;
    buffer_printf(&self->body,
                  "<path d=\"M%d %dv%d\" stroke=\"#555\"/><path d=\"M%.1f %dH%.1f\" stroke=\"" ACCENT
                  "\" stroke-width=\"3\"/>"
                  "<circle cx=\"%.1f\" cy=\"%d\" r=\"5\" fill=\"" ACCENT "\"/>\n",
                  WIDTH / 2, y - 12, 22, MARGIN + found.low * room, y, MARGIN + found.high * room,
                  MARGIN + found.score * room, y);
    add_text(self, WIDTH / 2.0, y + 24, "text-anchor=\"middle\" fill=\"#555\"", "even");
    self->top = y + 20;
}

static void add_endings(chart *self, const balance_report *report) {
    for (const ending_count *each = report->endings; each < report->endings + report->ending_count; each++) {
        double x = BARS_AT;
        for (size_t i = 0; i < COUNT_OF(shares); i++) {
            double width = BAR_ROOM * (double)each->by_winner[shares[i].winner] / (double)report->endings->total;
            add_box(self, x, width, BAR, shares[i].fill);
            x += width;
        }
        label_row(self, words_for_ending(each->name).text, x, 0, (double)each->total);
    }
}

static void add_bar(chart *self, const char *label, double number, double largest, int decimals) {
    double width = BAR_ROOM * fabs(number) / largest;
    add_box(self, BARS_AT, width, BAR, number < 0 ? "#c4614f" : ACCENT);
    label_row(self, label, BARS_AT + width, decimals, number);
}

static void add_lengths(chart *self, const balance_report *report) {
    double tallest = 1;
    for (size_t i = 0; i < LENGTH_BINS; i++) tallest = fmax(tallest, (double)report->bins[i]);
    for (uint32_t i = report->shortest / report->bin_width; i <= report->longest / report->bin_width; i++) {
        char label[48];
        snprintf(label, sizeof label, "%" PRIu32 " to %" PRIu32 " moves", i * report->bin_width,
                 (i + 1) * report->bin_width - 1);
        add_bar(self, label, (double)report->bins[i], tallest, 0);
    }
}

static void add_pieces(chart *self, const balance_report *report) {
    piece_value values[FPL_TYPE_LIMIT];
    size_t count = list_piece_values(report->weights, fpl_position_variant(report->start), values);
    double largest = 0.01;
    for (size_t i = 0; i < count; i++) largest = fmax(largest, fabs(values[i].centipawns / 100.0));
    for (size_t i = 0; i < count; i++) add_bar(self, values[i].name, values[i].centipawns / 100.0, largest, 2);
}

void add_balance_chart(buffer *out, const balance_report *report) {
    const fpl_variant *variant = fpl_position_variant(report->start);
    chart self = {.top = 40};
    buffer heading = {0};
    add_text(&self, MARGIN, 36, "font-size=\"20\" font-weight=\"bold\"", fpl_variant_name(variant));
    buffer_printf(&heading, "%s scores %.1f%% (%.1f to %.1f) in %" PRIu64 " different games",
                  fpl_variant_side_name(variant, FPL_WHITE), 100 * report->white_score.score,
                  100 * report->white_score.low, 100 * report->white_score.high, report->distinct);
    add_heading(&self, &heading);
    add_score(&self, report);
    buffer_add(&heading, "How games end");
    add_heading(&self, &heading);
    add_endings(&self, report);
    buffer_printf(&heading, "Length: %.0f moves on average, with %.1f to choose from", report->mean_length,
                  report->branching);
    add_heading(&self, &heading);
    add_lengths(&self, report);
    buffer_add(&heading, "The pieces in pawns, ");
    add_origin_of_values(&heading, report->weights);
    add_heading(&self, &heading);
    add_pieces(&self, report);
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" "
        "font-size=\"13\" fill=\"#222\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
        WIDTH, WIDTH, self.top + MARGIN, self.body.data);
    buffer_free(&heading);
    buffer_free(&self.body);
}
