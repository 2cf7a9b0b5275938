// Starts Swagger UI on the service's own spec.

/** @typedef {(schema: unknown, mediaType: string, options: unknown, example: unknown) => unknown} Sampler */

/**
 * Swagger UI puts quotes around a text example if its media type has "json" in it, which spoils
 * JSON Lines. This plugin leaves every text example as it is.
 */
const textExamples = () => ({
  /** @this {{fn: {getSampleSchema: Sampler}}} */
  afterLoad() {
    const sample = this.fn.getSampleSchema;
    this.fn.getSampleSchema = (schema, mediaType, options, example) =>
      typeof example === "string" ? example : sample(schema, mediaType, options, example);
  },
});

/** @type {(settings: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");
start({
  dom_id: "#swagger-ui",
  url: "../openapi.json",
  deepLinking: true,
  validatorUrl: "none",
  plugins: [textExamples],
});
