/* fairply: the rules of chess. This header includes all the others.
 *
 * Conventions, which hold for every call:
 * - A call that can fail returns an fpl_status and fills in its fpl_error, which may be NULL. A failed call changes
 *   nothing.
 * - Text is UTF-8. What is to be parsed comes in as a pointer and a length; names and values to keep are terminated.
 * - Text goes out as from snprintf: never past the capacity, always terminated, and the result is the length of the
 *   whole text. Lists go out likewise: the result is their total, which may exceed the capacity.
 * - Options may be NULL. Otherwise set `size` to the struct's size; a field left zero has its default.
 * - Calls that take a const object may run on it together; any other call needs the object to itself.
 * - Freeing NULL does nothing. */
#ifndef FAIRPLY_FAIRPLY_H
#define FAIRPLY_FAIRPLY_H

#include <fairply/base.h>
#include <fairply/board.h>
#include <fairply/book.h>
#include <fairply/catalog.h>
#include <fairply/clock.h>
#include <fairply/coach.h>
#include <fairply/count.h>
#include <fairply/diagram.h>
#include <fairply/encoding.h>
#include <fairply/extend.h>
#include <fairply/game.h>
#include <fairply/learn.h>
#include <fairply/notation.h>
#include <fairply/openings.h>
#include <fairply/pgn.h>
#include <fairply/position.h>
#include <fairply/query.h>
#include <fairply/search.h>
#include <fairply/setup.h>
#include <fairply/square_set.h>
#include <fairply/text.h>
#include <fairply/variant.h>
#include <fairply/weights.h>
#include <fairply/winnable.h>

#endif
