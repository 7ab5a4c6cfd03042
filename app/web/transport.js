// fetch, with a way round a connection that has died silently. Over HTTP/2 a browser sends every request down that one
// connection, and takes many seconds to give it up. But it keeps other connections for requests without cookies.

/** @type {"usual" | "doubtful" | "spare"} which of the two kinds is known to work */
let way = "usual";

/** Until the usual connection answers again, each GET is sent both ways. */
export function doubtConnection() {
    if (way === "usual") way = "doubtful";
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export function fetchAnyWay(url, options) {
    const bySpare = () => fetch(url, {...options, credentials: "omit"});
    if (options.method !== "GET") return way === "spare" ? bySpare() : fetch(url, options);
    return new Promise((resolve, reject) => {
        fetch(url, options).then(response => {
            way = "usual";
            resolve(response);
        }, reject);
        if (way === "usual") return;
        // A proxy that needs its cookies refuses this one, which is then ignored.
        bySpare().then(response => {
            if (!response.ok) return;
            if (way === "doubtful") way = "spare";
            resolve(response);
        }, () => {});
    });
}
