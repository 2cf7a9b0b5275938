// Starts Swagger UI on the service's own spec.

// Swagger UI has a dark theme under this class, but only its standalone layout sets the class.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

/** @type {(settings: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");
start({ dom_id: "#swagger-ui", url: "../openapi.json", deepLinking: true, validatorUrl: "none" });
