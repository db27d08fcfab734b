/** Where this page is. */

/** A lab that Python opened lives under a secret path, and holds data that must stay out of the browser's storage. */
export const isPrivate = /\/lab-[0-9a-f]{32}\/[^/]*$/.test(location.pathname);

/** The address to put in whatever is handed to others. For a private lab, it is where the command serves by default. */
export const publicAddress = () => (isPrivate ? "http://127.0.0.1:8000/" : location.origin + location.pathname);
