// Runs the package on Pyodide. Each message is a request for the bridge, and gets one answer.

const PYODIDE = new URL("pyodide/", import.meta.url).href;
const ARCHIVES = ["libraries.zip", "mm_constraints.zip"];

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

// A browser refuses WebAssembly unless it is served as application/wasm, and older hosts do not know
// that type. So correct the type before the browser sees it.
const instantiateStreaming = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (response, imports) => {
  const headers = { "Content-Type": "application/wasm" };
  try {
    const given = await response;
    const isTyped = given.headers.get("Content-Type") === headers["Content-Type"];
    return await instantiateStreaming(
      isTyped ? given : new Response(given.body, { headers }),
      imports,
    );
  } catch (error) {
    reportError(error); // Pyodide would only log it, and wait for ever.
    throw error;
  }
};

try {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${PYODIDE}pyodide.js`);
  const { default: createPyodideModule } = await import(`${PYODIDE}pyodide.asm.js`);
  const [pyodide, archives] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE, createPyodideModule }),
    Promise.all(ARCHIVES.map(download)),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const bridge = pyodide.pyimport("bridge");
  bridge.warm_up();
  addEventListener("message", ({ data }) => {
    try {
      postMessage(bridge.answer(data));
    } catch (error) {
      console.error(error);
      postMessage(
        JSON.stringify({ problem: "Something went wrong, and I could not work that out." }),
      );
    }
  });
  postMessage("ready");
} catch (error) {
  reportError(error);
}
