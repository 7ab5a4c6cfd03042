// Where each square is on the screen.

/** A square's side, in the picture's units. */
export const SQUARE = 100;

const FILES = "abcdefghijklmnopqrstuvwxyz";

/**
 * @param {string} square
 * @returns {[number, number]} its file and rank, from 0
 */
export const coordinatesOf = square => [FILES.indexOf(square[0]), Number(square.slice(1)) - 1];

/** @type {(file: number, rank: number) => string} */
export const squareOf = (file, rank) => FILES[file] + (rank + 1);

export class Layout {
    /**
     * @param {number} files
     * @param {number} ranks
     * @param {Side} below
     */
    constructor(files, ranks, below = "white") {
        this.files = files;
        this.ranks = ranks;
        this.below = below;
    }

    /**
     * @param {string} square
     * @returns {[number, number]} its column and row, from the top left
     */
    placeOf(square) {
        const [file, rank] = coordinatesOf(square);
        return this.below === "white" ? [file, this.ranks - 1 - rank] : [this.files - 1 - file, rank];
    }

    /** @param {string} square */
    cornerOf(square) {
        const [column, row] = this.placeOf(square);
        return {x: column * SQUARE, y: row * SQUARE};
    }

    /**
     * @param {number} column
     * @param {number} row
     */
    squareAt(column, row) {
        return this.below === "white" ? FILES[column] + (this.ranks - row) : FILES[this.files - 1 - column] + (row + 1);
    }

    /** The squares as they are seen, row by row. */
    rows() {
        return Array.from({length: this.ranks}, (_, row) =>
            Array.from({length: this.files}, (_, column) => this.squareAt(column, row)));
    }
}
