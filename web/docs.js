// Starts Swagger UI on the service's own spec.

/** @typedef {(schema: unknown, mediaType: string, options: unknown, example: unknown) => unknown} Sampler */

/**
 * Swagger UI writes an example as one JSON value if its media type has "json" in it, which spoils JSON Lines. This
 * plugin writes them as lines. The spec gives them as a text in a request, and as an array in a response.
 */
const jsonLinesExamples = () => ({
  /** @this {{fn: {getSampleSchema: Sampler}}} */
  afterLoad() {
    const sample = this.fn.getSampleSchema;
    this.fn.getSampleSchema = (schema, mediaType, options, example) => {
      if (typeof example === "string") return example;
      const json = sample(schema, mediaType, options, example);
      if (mediaType !== "application/x-ndjson") return json;
      return [JSON.parse(String(json))]
        .flat()
        .map((line) => `${JSON.stringify(line)}\n`)
        .join("");
    };
  },
});

const SPEC = "../openapi.json";

/**
 * Execute does nothing, and says nothing, while a required file is not chosen. So the forms in Swagger UI's copy of
 * the spec require none, and the service says what is wrong. The spec itself stays strict, for generated clients.
 * @param {{ url: string, ok: boolean, text: string }} response
 */
function withOptionalFiles(response) {
  if (!response.ok || response.url !== new URL(SPEC, location.href).href) return response;
  const spec = JSON.parse(response.text, (key, value) =>
    key === "multipart/form-data" ? { ...value, schema: { ...value.schema, required: [] } } : value,
  );
  return { ...response, text: JSON.stringify(spec) };
}

// Swagger UI has a dark theme under this class, but only its standalone layout sets the class.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

/** @type {(settings: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");
start({
  dom_id: "#swagger-ui",
  url: SPEC,
  responseInterceptor: withOptionalFiles,
  deepLinking: true,
  validatorUrl: "none",
  plugins: [jsonLinesExamples],
});
