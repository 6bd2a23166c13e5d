export { RulesEditor } from "./RulesEditor";
export { rulesGist } from "./tables";
