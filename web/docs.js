// With no validator, the page asks nothing of any other host.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#browser", validatorUrl: null, deepLinking: true });
