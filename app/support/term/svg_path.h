/* SVG's path data as straight lines. */
#ifndef APP_SUPPORT_TERM_SVG_PATH_H
#define APP_SUPPORT_TERM_SVG_PATH_H

typedef struct point {
    double x, y;
} point;

typedef void line_visitor(void *context, point from, point to);

/* Follows the commands that the library's figures use, up to anything else: M, L, H, V, Q, C, Z and circular A, in
 * either case. */
void flatten_path(const char *data, line_visitor *visit, void *context);

#endif
