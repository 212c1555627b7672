declare module "choque-engine" {
  export interface Module {
    ccall(name: "ask", returns: "string", types: ["string"], values: [string]): string;
  }
  export default function load(): Promise<Module>;
}
