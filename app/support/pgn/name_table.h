/* Numbers texts from 0, in the order in which they first come. */
#ifndef APP_SUPPORT_PGN_NAME_TABLE_H
#define APP_SUPPORT_PGN_NAME_TABLE_H

#include "support/base/buffer.h"

#include <stdint.h>

/* All zero is empty. */
typedef struct name_table {
    buffer texts;    /* end to end, each with a zero byte */
    size_t *starts;  /* by number */
    uint32_t *slots; /* a hash table of numbers, each greater by 1 */
    size_t count, capacity;
} name_table;

/* A new name gets the number that `count` had. */
uint32_t name_table_number(name_table *table, const char *name);

/* It holds until the next name is added. */
const char *name_table_text(const name_table *table, size_t number);
void name_table_free(name_table *table);

#endif
