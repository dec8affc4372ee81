openapi: 3.1.0
info:
  title: phaseline
  version: 0.1.0
  description: |-
    When can a sparse signal be recovered, and how well?

    A **model** maps named parameters to named fields. A **point** gives each parameter one value. A **grid** gives some of them an axis: a list (`0.1,0.2`) or a range (`0:1:50`, `1e-6:1:50:log`). Get a point from `/solve`, a grid from `/grid`, and a large grid, or one to keep, from `/jobs`.

    On loopback no token is needed. Elsewhere, send `Authorization: Bearer TOKEN`.
  license:
    name: MIT
    identifier: MIT
servers:
- url: /
security:
- {}
- token: []
paths:
  /solve:
    post:
      tags:
      - Compute
      operationId: solve
      summary: Solve one point
      responses:
        '200':
          description: The solution.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PointResult'
              examples:
                l1:
                  value:
                    model: l1
                    params:
                      alpha: 0.5
                      rho: 0.3
                      signal: gaussian
                    result:
                      phase: failure
                      mse: 0.058419128353413376
                      Q: 0.22463719343525365
                      m: 0.2331090325409201
                      chi: 0.1496391490453605
                      Q_hat: 3.341371580831656
                      m_hat: 3.341371580831656
                      chi_hat: 1.3044715671156402
                      free_energy: 0.22350757768210455
                      alpha_c: 0.6455722919969775
                      residual: 1.24233997519292e-16
                      converged: true
                l1-threshold:
                  value:
                    model: l1-threshold
                    params:
                      alpha: 0.5
                      nonnegative: false
                    result:
                      alpha_c: 0.5
                      rho_c: 0.19284483309074046
                      k_over_m: 0.38568966618148093
                      converged: true
          headers:
            Cache-Status:
              schema:
                enum:
                - phaseline; hit
                - phaseline; fwd=miss
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      requestBody:
        required: true
        description: Read as JSON whatever the Content-Type. α, ρ and λ stand for alpha, rho and lambda.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PointRequest'
            examples:
              l1:
                value:
                  model: l1
                  alpha: 0.5
                  rho: 0.3
              l1-threshold:
                value:
                  model: l1-threshold
                  alpha: 0.5
    get:
      tags:
      - Compute
      operationId: solveByQuery
      summary: Solve one point
      responses:
        '200':
          description: The solution.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PointResult'
              examples:
                l1:
                  value:
                    model: l1
                    params:
                      alpha: 0.5
                      rho: 0.3
                      signal: gaussian
                    result:
                      phase: failure
                      mse: 0.058419128353413376
                      Q: 0.22463719343525365
                      m: 0.2331090325409201
                      chi: 0.1496391490453605
                      Q_hat: 3.341371580831656
                      m_hat: 3.341371580831656
                      chi_hat: 1.3044715671156402
                      free_energy: 0.22350757768210455
                      alpha_c: 0.6455722919969775
                      residual: 1.24233997519292e-16
                      converged: true
                l1-threshold:
                  value:
                    model: l1-threshold
                    params:
                      alpha: 0.5
                      nonnegative: false
                    result:
                      alpha_c: 0.5
                      rho_c: 0.19284483309074046
                      k_over_m: 0.38568966618148093
                      converged: true
          headers:
            Cache-Status:
              schema:
                enum:
                - phaseline; hit
                - phaseline; fwd=miss
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: model
        in: query
        schema:
          enum:
          - l1
          - l1-threshold
          default: l1
      - name: alpha
        in: query
        description: 'α = M/N, the measurements per unknown. It is 0 or in [1e-12, 1e6]. For: l1, l1-threshold.'
        schema:
          type: string
        example: '0.5'
      - name: rho
        in: query
        description: 'ρ = K/N, the fraction of the signal''s entries that are not zero. It is 0 or in [1e-12, 1]. For: l1, l1-threshold.'
        schema:
          type: string
        example: '0.3'
      - name: k_over_m
        in: query
        description: 'K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner''s plots. It is 0 or in [1e-24, 1e12]. For: l1.'
        schema:
          type: string
      - name: signal
        in: query
        description: 'The law of a non-zero entry. It is gaussian. For: l1.'
        schema:
          type: string
      - name: nonnegative
        in: query
        description: 'Whether the signal is known to be non-negative, and the solver is told so. It is true or false. For: l1-threshold.'
        schema:
          type: string
  /grid:
    post:
      tags:
      - Compute
      operationId: grid
      summary: Compute a grid and store nothing
      responses:
        '200':
          description: The grid, streamed, and compressed on request.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GridResult'
            text/csv:
              schema:
                type: string
            application/zip: {}
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: NPZ loads with a plain numpy.load.
        schema:
          enum:
          - json
          - csv
          - npz
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default, all.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed.
        schema:
          anyOf:
          - type: boolean
          - enum:
            - 0
            - 1
            - '0'
            - '1'
            - 'true'
            - 'false'
            - 'True'
            - 'False'
      requestBody:
        required: true
        description: Read as JSON whatever the Content-Type. α, ρ and λ stand for alpha, rho and lambda.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GridRequest'
            examples:
              l1:
                value:
                  model: l1
                  alpha: 0:1:50
                  rho: 0:1:50
              l1-threshold:
                value:
                  model: l1-threshold
                  rho: 0:1:101
    get:
      tags:
      - Compute
      operationId: gridByQuery
      summary: Compute a grid and store nothing
      responses:
        '200':
          description: The grid, streamed, and compressed on request.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GridResult'
            text/csv:
              schema:
                type: string
            application/zip: {}
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: model
        in: query
        schema:
          enum:
          - l1
          - l1-threshold
          default: l1
      - name: alpha
        in: query
        description: 'α = M/N, the measurements per unknown. It is 0 or in [1e-12, 1e6]. For: l1, l1-threshold.'
        schema:
          type: string
        example: 0:1:50
      - name: rho
        in: query
        description: 'ρ = K/N, the fraction of the signal''s entries that are not zero. It is 0 or in [1e-12, 1]. For: l1, l1-threshold.'
        schema:
          type: string
        example: 0:1:50
      - name: k_over_m
        in: query
        description: 'K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner''s plots. It is 0 or in [1e-24, 1e12]. For: l1.'
        schema:
          type: string
      - name: signal
        in: query
        description: 'The law of a non-zero entry. It is gaussian. For: l1.'
        schema:
          type: string
      - name: nonnegative
        in: query
        description: 'Whether the signal is known to be non-negative, and the solver is told so. It is true or false. For: l1-threshold.'
        schema:
          type: string
      - name: format
        in: query
        required: false
        description: NPZ loads with a plain numpy.load.
        schema:
          enum:
          - json
          - csv
          - npz
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default, all.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed.
        schema:
          anyOf:
          - type: boolean
          - enum:
            - 0
            - 1
            - '0'
            - '1'
            - 'true'
            - 'false'
            - 'True'
            - 'False'
  /jobs:
    post:
      tags:
      - Jobs
      operationId: submitJob
      summary: Submit a grid as a job
      responses:
        '200':
          description: The caller's earlier job for the same request.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: A new job, which is already stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              required: true
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: Prefer
        in: header
        required: false
        description: wait=N first waits up to N seconds, at most 50, for the job to end.
        schema:
          type: string
        example: wait=30
      requestBody:
        required: true
        description: Read as JSON whatever the Content-Type. α, ρ and λ stand for alpha, rho and lambda.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GridRequest'
            examples:
              l1:
                value:
                  model: l1
                  alpha: 0:1:50
                  rho: 0:1:50
              l1-threshold:
                value:
                  model: l1-threshold
                  rho: 0:1:101
    get:
      tags:
      - Jobs
      operationId: listJobs
      summary: List jobs, newest first
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required:
                - jobs
                - next
                properties:
                  jobs:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  next:
                    type:
                    - string
                    - 'null'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: state
        in: query
        required: false
        description: Only jobs in this state.
        schema:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
      - name: model
        in: query
        required: false
        description: Only jobs of this model.
        schema:
          type: string
      - name: owner
        in: query
        required: false
        description: Only this owner's jobs.
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: The most jobs on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          default: 100
      - name: after
        in: query
        required: false
        description: The next of the page before.
        schema:
          type: string
  /jobs/{id}:
    get:
      tags:
      - Jobs
      operationId: getJob
      summary: Get a job
      responses:
        '200':
          description: The job.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: wait=N first waits up to N seconds, at most 50, for the job to end.
        schema:
          type: string
        example: wait=30
    delete:
      tags:
      - Jobs
      operationId: deleteJob
      summary: Stop a job and free its storage
      responses:
        '204':
          description: It is gone.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
  /jobs/{id}/events:
    get:
      tags:
      - Jobs
      operationId: followJob
      summary: Follow a job
      responses:
        '200':
          description: Each event's data is the job. The stream ends with the job.
          content:
            text/event-stream: {}
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
  /jobs/{id}/result:
    get:
      tags:
      - Jobs
      operationId: getResult
      summary: Download a job's result
      responses:
        '200':
          description: The grid, streamed, and compressed on request.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GridResult'
            text/csv:
              schema:
                type: string
            application/zip: {}
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
      - name: format
        in: query
        required: false
        description: NPZ loads with a plain numpy.load.
        schema:
          enum:
          - json
          - csv
          - npz
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default, all.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed.
        schema:
          anyOf:
          - type: boolean
          - enum:
            - 0
            - 1
            - '0'
            - '1'
            - 'true'
            - 'false'
            - 'True'
            - 'False'
  /jobs/{id}/cancel:
    post:
      tags:
      - Jobs
      operationId: cancelJob
      summary: Stop a job and keep its finished cells
      responses:
        '200':
          description: The job.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
  /models:
    get:
      tags:
      - Service
      operationId: listModels
      summary: List the models
      responses:
        '200':
          description: Every model.
          content:
            application/json:
              schema:
                type: object
                required:
                - models
                properties:
                  models:
                    type: array
                    items:
                      $ref: '#/components/schemas/Model'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
  /models/{name}:
    get:
      tags:
      - Service
      operationId: getModel
      summary: Describe a model
      responses:
        '200':
          description: The model.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
              example:
                name: l1
                summary: The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.
                solver_version: 1
                parameters:
                - name: alpha
                  meaning: α = M/N, the measurements per unknown.
                  range: 0 or in [1e-12, 1e6]
                  default: null
                  type: number
                  minimum: 1e-12
                  maximum: 1000000.0
                  or_zero: true
                - name: rho
                  meaning: ρ = K/N, the fraction of the signal's entries that are not zero.
                  range: 0 or in [1e-12, 1]
                  default: null
                  type: number
                  minimum: 1e-12
                  maximum: 1.0
                  or_zero: true
                - name: k_over_m
                  meaning: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
                  range: 0 or in [1e-24, 1e12]
                  default: null
                  type: number
                  minimum: 1e-24
                  maximum: 1000000000000.0
                  or_zero: true
                - name: signal
                  meaning: The law of a non-zero entry.
                  range: gaussian
                  default: gaussian
                  type: choice
                  options:
                  - gaussian
                required:
                - - alpha
                - - rho
                  - k_over_m
                fields:
                - name: phase
                  meaning: success if the estimate x̂ is exactly the signal, which is when α ≥ alpha_c.
                  type: category
                  labels:
                  - success
                  - failure
                - name: mse
                  meaning: ‖x̂ − x₀‖²/N. Exactly 0 in the success phase.
                  type: number
                - name: Q
                  meaning: ‖x̂‖²/N.
                  type: number
                - name: m
                  meaning: x̂·x₀/N.
                  type: number
                - name: chi
                  meaning: The susceptibility χ. Exactly 0 in the success phase.
                  type: number
                - name: Q_hat
                  meaning: The conjugate of Q, α/χ. Infinite in the success phase.
                  type: number
                - name: m_hat
                  meaning: The conjugate of m, equal to Q_hat.
                  type: number
                - name: chi_hat
                  meaning: The conjugate of χ.
                  type: number
                - name: free_energy
                  meaning: The free energy, which is ‖x̂‖₁/N.
                  type: number
                - name: alpha_c
                  meaning: The least α that recovers a signal of this density.
                  type: number
                - name: residual
                  meaning: The larger relative residual of the equations solved.
                  type: number
                - name: converged
                  meaning: Whether the solver converged. If not, every other field is null.
                  type: boolean
                example:
                  model: l1
                  alpha: 0.5
                  rho: 0.3
                grid_example:
                  model: l1
                  alpha: 0:1:50
                  rho: 0:1:50
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
      parameters:
      - name: name
        in: path
        required: true
        description: The model.
        schema:
          enum:
          - l1
          - l1-threshold
  /health:
    get:
      tags:
      - Service
      operationId: health
      summary: Check that the service is alive
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema:
                type: object
                required:
                - status
                - version
                properties:
                  status:
                    const: ok
                  version:
                    type: string
        '403':
          $ref: '#/components/responses/Problem403'
      security: []
  /metrics:
    get:
      tags:
      - Service
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        '200':
          description: The metrics.
          content:
            application/openmetrics-text: {}
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  responses:
    Problem400:
      description: The request cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: A valid token is needed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: The caller, the Origin or the Host is not allowed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem404:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem408:
      description: The body did not arrive in time.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem409:
      description: The job has not succeeded, and partial is not true.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: The body is larger than 4 MiB.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: The request can be read, but is invalid, too large or too costly.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem429:
      description: Too much is waiting. Try again after Retry-After seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem500:
      description: The solver or the store failed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem507:
      description: The disk budget, or the disk, is full. The detail names what to delete.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    NumericText:
      type: string
      pattern: ^\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*$
      description: A number written as text, with the same limits.
    AxisText:
      type: string
      pattern: '[,:\[]'
      description: A list, as 0.1,0.2, or a range, as start:stop:count or start:stop:count:log.
      examples:
      - 0:1:50
    Count:
      anyOf:
      - type: integer
        minimum: 2
        maximum: 16777216
      - $ref: '#/components/schemas/NumericText'
    Params:
      type: object
      description: The parameters, with defaults filled in.
    GridResult:
      type: object
      required:
      - model
      - params
      - solver_version
      - complete
      - shape
      - axes
      - fields
      properties:
        model:
          type: string
        params:
          $ref: '#/components/schemas/Params'
        solver_version:
          type: integer
          minimum: 0
        complete:
          type: boolean
        shape:
          type: array
          items:
            type: integer
            minimum: 0
          maxItems: 4
        axes:
          type: array
          items:
            type: object
            required:
            - name
            - values
            properties:
              name:
                type: string
              values:
                type: array
                items:
                  type: number
        fields:
          type: object
          description: 'Arrays nested like the shape: mse[i][j] belongs to axes[0].values[i] and axes[1].values[j]. Undefined and infinite values are null. A partial result adds the boolean field computed.'
          additionalProperties:
            type:
            - array
            - number
            - string
            - boolean
            - 'null'
    Job:
      type: object
      required:
      - id
      - model
      - params
      - solver_version
      - owner
      - state
      - progress
      - created_at
      - started_at
      - finished_at
      - error
      - links
      properties:
        id:
          type: string
          format: uuid
        model:
          type: string
        params:
          $ref: '#/components/schemas/Params'
        solver_version:
          type: integer
          minimum: 0
        owner:
          type: string
        state:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        progress:
          type: object
          required:
          - done
          - total
          - unconverged
          properties:
            done:
              type: integer
              minimum: 0
            total:
              type: integer
              minimum: 0
            unconverged:
              type: integer
              minimum: 0
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        error:
          anyOf:
          - type: 'null'
          - type: object
            required:
            - code
            - detail
            properties:
              code:
                enum:
                - solver_changed
                - solver_panicked
                - storage_failed
              detail:
                type: string
        links:
          type: object
          required:
          - self
          - result
          - events
          - cancel
          properties:
            self:
              type: string
            result:
              type: string
            events:
              type: string
            cancel:
              type: string
    Model:
      type: object
      required:
      - name
      - summary
      - solver_version
      - parameters
      - required
      - fields
      - example
      - grid_example
      properties:
        name:
          type: string
        summary:
          type: string
        solver_version:
          type: integer
          minimum: 0
        parameters:
          type: array
          items:
            type: object
            required:
            - name
            - meaning
            - type
            - range
            - default
            properties:
              name:
                type: string
              meaning:
                type: string
              type:
                enum:
                - number
                - boolean
                - choice
              range:
                type: string
              default:
                description: null if there is none.
              minimum:
                type: number
              maximum:
                type: number
              or_zero:
                type: boolean
                description: Whether 0 is allowed below the minimum.
              options:
                type: array
                items:
                  type: string
        required:
          type: array
          items:
            type: array
            items:
              type: string
          description: A request gives exactly one parameter of each group.
        fields:
          type: array
          items:
            type: object
            required:
            - name
            - meaning
            - type
            properties:
              name:
                type: string
              meaning:
                type: string
              type:
                enum:
                - number
                - boolean
                - category
              labels:
                type: array
                items:
                  type: string
        example:
          $ref: '#/components/schemas/PointRequest'
        grid_example:
          $ref: '#/components/schemas/GridRequest'
    Problem:
      type: object
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: Stable, for programs.
          examples:
          - out_of_range
        detail:
          type: string
          description: What to send instead.
        parameter:
          type: string
          description: The one at fault.
    PointRequest:
      oneOf:
      - $ref: '#/components/schemas/l1.PointRequest'
      - $ref: '#/components/schemas/l1-threshold.PointRequest'
    l1.PointRequest:
      type: object
      description: The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.
      properties:
        model:
          const: l1
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        signal:
          enum:
          - gaussian
          description: The law of a non-zero entry.
          default: gaussian
      additionalProperties: false
      allOf:
      - required:
        - alpha
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
      examples:
      - model: l1
        alpha: 0.5
        rho: 0.3
    l1-threshold.PointRequest:
      type: object
      description: 'The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ + s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal.'
      properties:
        model:
          const: l1-threshold
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        nonnegative:
          anyOf:
          - type: boolean
          - enum:
            - 0
            - 1
            - '0'
            - '1'
            - 'true'
            - 'false'
            - 'True'
            - 'False'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
      additionalProperties: false
      allOf:
      - required:
        - model
      - oneOf:
        - required:
          - alpha
        - required:
          - rho
      examples:
      - model: l1-threshold
        alpha: 0.5
    GridRequest:
      oneOf:
      - $ref: '#/components/schemas/l1.GridRequest'
      - $ref: '#/components/schemas/l1-threshold.GridRequest'
    l1.GridRequest:
      type: object
      description: The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.
      properties:
        model:
          const: l1
        alpha:
          anyOf:
          - $ref: '#/components/schemas/alpha.Value'
          - $ref: '#/components/schemas/alpha.Axis'
          description: α = M/N, the measurements per unknown.
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          anyOf:
          - $ref: '#/components/schemas/k_over_m.Value'
          - $ref: '#/components/schemas/k_over_m.Axis'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        signal:
          enum:
          - gaussian
          description: The law of a non-zero entry.
          default: gaussian
      additionalProperties: false
      allOf:
      - required:
        - alpha
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
      examples:
      - model: l1
        alpha: 0:1:50
        rho: 0:1:50
    l1-threshold.GridRequest:
      type: object
      description: 'The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ + s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal.'
      properties:
        model:
          const: l1-threshold
        alpha:
          anyOf:
          - $ref: '#/components/schemas/alpha.Value'
          - $ref: '#/components/schemas/alpha.Axis'
          description: α = M/N, the measurements per unknown.
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        nonnegative:
          anyOf:
          - type: boolean
          - enum:
            - 0
            - 1
            - '0'
            - '1'
            - 'true'
            - 'false'
            - 'True'
            - 'False'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
      additionalProperties: false
      allOf:
      - required:
        - model
      - oneOf:
        - required:
          - alpha
        - required:
          - rho
      examples:
      - model: l1-threshold
        rho: 0:1:101
    PointResult:
      oneOf:
      - $ref: '#/components/schemas/l1.PointResult'
      - $ref: '#/components/schemas/l1-threshold.PointResult'
    l1.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: l1
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - phase
          - mse
          - Q
          - m
          - chi
          - Q_hat
          - m_hat
          - chi_hat
          - free_energy
          - alpha_c
          - residual
          - converged
          properties:
            phase:
              enum:
              - success
              - failure
              - null
              description: success if the estimate x̂ is exactly the signal, which is when α ≥ alpha_c.
            mse:
              type:
              - number
              - 'null'
              description: ‖x̂ − x₀‖²/N. Exactly 0 in the success phase.
            Q:
              type:
              - number
              - 'null'
              description: ‖x̂‖²/N.
            m:
              type:
              - number
              - 'null'
              description: x̂·x₀/N.
            chi:
              type:
              - number
              - 'null'
              description: The susceptibility χ. Exactly 0 in the success phase.
            Q_hat:
              type:
              - number
              - 'null'
              description: The conjugate of Q, α/χ. Infinite in the success phase.
            m_hat:
              type:
              - number
              - 'null'
              description: The conjugate of m, equal to Q_hat.
            chi_hat:
              type:
              - number
              - 'null'
              description: The conjugate of χ.
            free_energy:
              type:
              - number
              - 'null'
              description: The free energy, which is ‖x̂‖₁/N.
            alpha_c:
              type:
              - number
              - 'null'
              description: The least α that recovers a signal of this density.
            residual:
              type:
              - number
              - 'null'
              description: The larger relative residual of the equations solved.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    l1-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: l1-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - alpha_c
          - rho_c
          - k_over_m
          - converged
          properties:
            alpha_c:
              type:
              - number
              - 'null'
              description: The least M/N that recovers the density rho_c; at most 1.
            rho_c:
              type:
              - number
              - 'null'
              description: The greatest K/N that alpha_c recovers.
            k_over_m:
              type:
              - number
              - 'null'
              description: rho_c/alpha_c, the "ρ" of Donoho and Tanner's plots.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    alpha.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1000000.0
      - const: 0
      - $ref: '#/components/schemas/NumericText'
    alpha.Axis:
      anyOf:
      - type: object
        required:
        - start
        - stop
        - num
        properties:
          start:
            $ref: '#/components/schemas/alpha.Value'
          stop:
            $ref: '#/components/schemas/alpha.Value'
          num:
            $ref: '#/components/schemas/Count'
          scale:
            enum:
            - linear
            - log
            default: linear
        additionalProperties: false
      - type: array
        items:
          $ref: '#/components/schemas/alpha.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    rho.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1.0
      - const: 0
      - $ref: '#/components/schemas/NumericText'
    rho.Axis:
      anyOf:
      - type: object
        required:
        - start
        - stop
        - num
        properties:
          start:
            $ref: '#/components/schemas/rho.Value'
          stop:
            $ref: '#/components/schemas/rho.Value'
          num:
            $ref: '#/components/schemas/Count'
          scale:
            enum:
            - linear
            - log
            default: linear
        additionalProperties: false
      - type: array
        items:
          $ref: '#/components/schemas/rho.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    k_over_m.Value:
      anyOf:
      - type: number
        minimum: 1e-24
        maximum: 1000000000000.0
      - const: 0
      - $ref: '#/components/schemas/NumericText'
    k_over_m.Axis:
      anyOf:
      - type: object
        required:
        - start
        - stop
        - num
        properties:
          start:
            $ref: '#/components/schemas/k_over_m.Value'
          stop:
            $ref: '#/components/schemas/k_over_m.Value'
          num:
            $ref: '#/components/schemas/Count'
          scale:
            enum:
            - linear
            - log
            default: linear
        additionalProperties: false
      - type: array
        items:
          $ref: '#/components/schemas/k_over_m.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
