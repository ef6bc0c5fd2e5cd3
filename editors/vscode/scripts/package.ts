// Builds hackenbush.vsix, with the server from $HBUSH_BUILD inside it.
import { createVSIX } from "@vscode/vsce";
import { build, type BuildOptions } from "esbuild";
import * as fs from "node:fs";
import * as path from "node:path";

const stage = path.resolve("build/extension");

/** Gives the files that went into the bundle. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const result = await build({ ...options, bundle: true, minify: true, metafile: true, outdir: `${stage}/dist` });
  return Object.keys(result.metafile.inputs);
}

function licencesOf(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (licence === undefined) throw new Error(`${folder} has no licence file`);
    return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}

async function main(): Promise<void> {
  const server = path.resolve(process.env.HBUSH_BUILD ?? "../../build", "hbush-lsp");
  if (!fs.existsSync(server)) {
    throw new Error(`${server} is missing: build the project first, or set HBUSH_BUILD to its build folder`);
  }
  fs.rmSync(stage, { recursive: true, force: true });
  const inputs = await bundle({ entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
  await bundle({ entryPoints: ["webview/preview.ts", "webview/preview.css"] });
  for (const item of ["package.json", "README.md", "media", "syntaxes", "walkthrough", "../../LICENSE"]) {
    fs.cpSync(item, path.join(stage, path.basename(item)), { recursive: true });
  }
  fs.cpSync(server, `${stage}/server/hbush-lsp`);
  fs.cpSync(path.join(path.dirname(server), "share/doc/hbush"), `${stage}/server/notices`, { recursive: true });
  fs.writeFileSync(`${stage}/dist/NOTICES.txt`, licencesOf(inputs));
  fs.writeFileSync(`${stage}/.vscodeignore`, "");
  await createVSIX({
    cwd: stage,
    packagePath: path.resolve("hackenbush.vsix"),
    target: `${process.platform}-${process.arch}`,
    dependencies: false,
    allowMissingRepository: true,
  });
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
