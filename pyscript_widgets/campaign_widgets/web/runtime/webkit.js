// On iOS 18, WebKit accepts wasm-gc and then crashes the tab. Pyodide tries it in two small modules,
// and uses JavaScript in place of either one that does not compile.

const EXPORTS = ["trampoline_call", "JsvError_Check"];

/** Every browser on iOS is WebKit, and none of them says "Chrome/". An iPad passes for a Mac. */
export const isWebKit = (agent) => agent.includes("AppleWebKit/") && !agent.includes("Chrome/");

/** Make this worker refuse those modules, as a browser without wasm-gc does. */
export function refuseWasmGC() {
  const { compile, Module } = WebAssembly;
  const vetted = (bytes) => {
    const text = new TextDecoder().decode(bytes);
    if (EXPORTS.some((name) => text.includes(name))) throw new WebAssembly.CompileError("wasm-gc");
    return bytes;
  };
  WebAssembly.compile = async (bytes) => compile(vetted(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(vetted(bytes)) });
}
