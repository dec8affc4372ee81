openapi: 3.1.0
info:
  title: phaseline
  version: 0.2.0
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
                      mse: 0.058419128353413355
                      Q: 0.22463719343525365
                      m: 0.2331090325409201
                      chi: 0.14963914904536046
                      Q_hat: 3.3413715808316566
                      m_hat: 3.3413715808316566
                      chi_hat: 1.3044715671156406
                      free_energy: 0.2235075776821046
                      alpha_c: 0.6455722919969775
                      residual: 1.2423399751929203e-16
                      converged: true
                l1-threshold:
                  value:
                    model: l1-threshold
                    params:
                      alpha: 0.5
                      nonnegative: false
                      complex: false
                    result:
                      alpha_c: 0.5
                      rho_c: 0.19284483309074046
                      k_over_m: 0.38568966618148093
                      converged: true
                l1-finite:
                  value:
                    model: l1-finite
                    params:
                      n: 1000
                      k: 50
                      measurements: 220
                      confidence: 0.99
                      nonnegative: false
                    result:
                      measurements_needed: 234
                      success_probability: 0.902144212446298
                      midpoint: 203.39985632963993
                      width: 12.750089217323989
                      converged: true
                lasso:
                  value:
                    model: lasso
                    params:
                      alpha: 0.5
                      rho: 0.1
                      noise: 0.01
                      matrix: gaussian
                      signal: gaussian
                    result:
                      mse: 0.011827493207689896
                      Q: 0.07056390352719048
                      m: 0.07936820515975032
                      chi: 0.06953454954128528
                      support: 0.2602536637597208
                      true_positive_rate: 0.7936820515975032
                      false_discovery_rate: 0.6950352052179868
                      lambda_used: 0.06405540369273154
                      converged: true
                bayes:
                  value:
                    model: bayes
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      matrix: gaussian
                      signal: gaussian
                    result:
                      phase: hard
                      mse_amp: 0.13086871051852633
                      mmse: 0.0
                      mutual_information: null
                      converged: true
                bayes-threshold:
                  value:
                    model: bayes-threshold
                    params:
                      rho: 0.4
                      noise: 0.0
                      signal: gaussian
                    result:
                      alpha_amp: 0.5892460011308959
                      alpha_it: 0.4
                      converged: true
                bayes-potential:
                  value:
                    model: bayes-potential
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      mse: 0.1
                      signal: gaussian
                    result:
                      potential: -0.07682356132171098
                      converged: true
                state-evolution:
                  value:
                    model: state-evolution
                    params:
                      alpha: 0.5
                      rho: 0.15
                      noise: 0.0
                      iteration: 20
                      algorithm: amp
                      signal: gaussian
                    result:
                      mse: 0.0009542095478160971
                      converged: true
                coupling:
                  value:
                    model: coupling
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      blocks: 4
                      window: 2
                      strength: 0.003
                      signal: gaussian
                    result:
                      mse: 0.0
                      alpha_seed_used: 0.6992460011308959
                      converged: true
                coupling-threshold:
                  value:
                    model: coupling-threshold
                    params:
                      rho: 0.4
                      noise: 0.0
                      blocks: 4
                      window: 2
                      strength: 0.003
                      signal: gaussian
                    result:
                      alpha_amp: 0.45981303916778415
                      alpha_amp_plain: 0.5892460011308959
                      alpha_seed_used: 0.6992460011308959
                      converged: true
                regression:
                  value:
                    model: regression
                    params:
                      alpha: 2.0
                      rho: 0.3
                      noise: 0.1
                      outliers: 0.2
                      outlier_noise: 10.0
                      huber_delta: 0.5
                      loss: huber
                      penalty: l1
                      signal: gaussian
                    result:
                      mse: 0.08451045366528948
                      support: 0.4127548693025357
                      stable: true
                      lambda_used: 0.48332370067442826
                      converged: true
                low-rank:
                  value:
                    model: low-rank
                    params:
                      rho: 0.1
                      noise: 0.012
                      signal: gaussian
                    result:
                      phase: hard
                      overlap_amp: 0.0
                      overlap_best: 0.06362089819237603
                      mse_amp: 0.1
                      mmse: 0.03637910180762397
                      converged: true
                low-rank-threshold:
                  value:
                    model: low-rank-threshold
                    params:
                      rho: 0.1
                      signal: gaussian
                    result:
                      noise_amp: 0.009979176222256884
                      noise_it: 0.015325542720402957
                      noise_spinodal: 0.016017147685698684
                      converged: true
                survey:
                  value:
                    model: survey
                    params:
                      rho: 1.0
                      noise: 0.5
                      assumed_noise: 0.1
                      parisi: 0.1
                    result:
                      overlap: 0.6861116802132184
                      mse: 0.42270068802239075
                      stability: 0.7755904884074227
                      stable: true
                      converged: true
                block-model:
                  value:
                    model: block-model
                    params:
                      degree: 3.0
                      epsilon: 0.15
                      groups: 2
                      seed: 0
                    result:
                      detectable: true
                      epsilon_c: 0.2679491924311227
                      overlap: 0.6604415990544356
                      overlap_stderr: 0.0012749824581587592
                      converged: true
                spin-glass:
                  value:
                    model: spin-glass
                    params:
                      temperature: 0.8
                      external_field: 0.3
                      degree: 3
                    result:
                      phase: paramagnet
                      q: 0.4959198709111193
                      stability: 0.957730370776976
                      free_energy: -1.3390106538041575
                      converged: true
                spin-glass-threshold:
                  value:
                    model: spin-glass-threshold
                    params:
                      external_field: 0.3
                      degree: 3
                    result:
                      temperature_c: 0.7041999152757358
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      description: Work that is estimated to take too long, or that is still going after 10 s of computing, gets 422 too_costly. POST the same request to /jobs.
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
              l1-finite:
                value:
                  model: l1-finite
                  n: 1000
                  k: 50
                  measurements: 220
              lasso:
                value:
                  model: lasso
                  alpha: 0.5
                  rho: 0.1
                  noise: 0.01
              bayes:
                value:
                  model: bayes
                  alpha: 0.5
                  rho: 0.4
              bayes-threshold:
                value:
                  model: bayes-threshold
                  rho: 0.4
              bayes-potential:
                value:
                  model: bayes-potential
                  alpha: 0.5
                  rho: 0.4
                  mse: 0.1
              state-evolution:
                value:
                  model: state-evolution
                  alpha: 0.5
                  rho: 0.15
                  iteration: 20
              coupling:
                value:
                  model: coupling
                  alpha: 0.5
                  rho: 0.4
              coupling-threshold:
                value:
                  model: coupling-threshold
                  rho: 0.4
              sensing-experiment:
                value:
                  model: sensing-experiment
                  alpha: 0.5
                  rho: 0.2
                  n: 100
              sensing-threshold:
                value:
                  model: sensing-threshold
                  rho: 0.2
                  n: 50
              regression:
                value:
                  model: regression
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0.2
                  outlier_noise: 10
                  loss: huber
                  huber_delta: 0.5
              regression-experiment:
                value:
                  model: regression-experiment
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0.2
                  outlier_noise: 10
                  loss: huber
                  huber_delta: 0.5
                  n: 50
              low-rank:
                value:
                  model: low-rank
                  rho: 0.1
                  noise: 0.012
              low-rank-threshold:
                value:
                  model: low-rank-threshold
                  rho: 0.1
              survey:
                value:
                  model: survey
                  rho: 1
                  noise: 0.5
                  assumed_noise: 0.1
              low-rank-experiment:
                value:
                  model: low-rank-experiment
                  rho: 0.2
                  noise: 0.01
                  n: 400
              block-model:
                value:
                  model: block-model
                  degree: 3
                  epsilon: 0.15
              block-model-experiment:
                value:
                  model: block-model-experiment
                  degree: 3
                  epsilon: 0.15
                  n: 5000
              spin-glass:
                value:
                  model: spin-glass
                  temperature: 0.8
                  external_field: 0.3
                  degree: 3
              spin-glass-threshold:
                value:
                  model: spin-glass-threshold
                  external_field: 0.3
                  degree: 3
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
                      mse: 0.058419128353413355
                      Q: 0.22463719343525365
                      m: 0.2331090325409201
                      chi: 0.14963914904536046
                      Q_hat: 3.3413715808316566
                      m_hat: 3.3413715808316566
                      chi_hat: 1.3044715671156406
                      free_energy: 0.2235075776821046
                      alpha_c: 0.6455722919969775
                      residual: 1.2423399751929203e-16
                      converged: true
                l1-threshold:
                  value:
                    model: l1-threshold
                    params:
                      alpha: 0.5
                      nonnegative: false
                      complex: false
                    result:
                      alpha_c: 0.5
                      rho_c: 0.19284483309074046
                      k_over_m: 0.38568966618148093
                      converged: true
                l1-finite:
                  value:
                    model: l1-finite
                    params:
                      n: 1000
                      k: 50
                      measurements: 220
                      confidence: 0.99
                      nonnegative: false
                    result:
                      measurements_needed: 234
                      success_probability: 0.902144212446298
                      midpoint: 203.39985632963993
                      width: 12.750089217323989
                      converged: true
                lasso:
                  value:
                    model: lasso
                    params:
                      alpha: 0.5
                      rho: 0.1
                      noise: 0.01
                      matrix: gaussian
                      signal: gaussian
                    result:
                      mse: 0.011827493207689896
                      Q: 0.07056390352719048
                      m: 0.07936820515975032
                      chi: 0.06953454954128528
                      support: 0.2602536637597208
                      true_positive_rate: 0.7936820515975032
                      false_discovery_rate: 0.6950352052179868
                      lambda_used: 0.06405540369273154
                      converged: true
                bayes:
                  value:
                    model: bayes
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      matrix: gaussian
                      signal: gaussian
                    result:
                      phase: hard
                      mse_amp: 0.13086871051852633
                      mmse: 0.0
                      mutual_information: null
                      converged: true
                bayes-threshold:
                  value:
                    model: bayes-threshold
                    params:
                      rho: 0.4
                      noise: 0.0
                      signal: gaussian
                    result:
                      alpha_amp: 0.5892460011308959
                      alpha_it: 0.4
                      converged: true
                bayes-potential:
                  value:
                    model: bayes-potential
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      mse: 0.1
                      signal: gaussian
                    result:
                      potential: -0.07682356132171098
                      converged: true
                state-evolution:
                  value:
                    model: state-evolution
                    params:
                      alpha: 0.5
                      rho: 0.15
                      noise: 0.0
                      iteration: 20
                      algorithm: amp
                      signal: gaussian
                    result:
                      mse: 0.0009542095478160971
                      converged: true
                coupling:
                  value:
                    model: coupling
                    params:
                      alpha: 0.5
                      rho: 0.4
                      noise: 0.0
                      blocks: 4
                      window: 2
                      strength: 0.003
                      signal: gaussian
                    result:
                      mse: 0.0
                      alpha_seed_used: 0.6992460011308959
                      converged: true
                coupling-threshold:
                  value:
                    model: coupling-threshold
                    params:
                      rho: 0.4
                      noise: 0.0
                      blocks: 4
                      window: 2
                      strength: 0.003
                      signal: gaussian
                    result:
                      alpha_amp: 0.45981303916778415
                      alpha_amp_plain: 0.5892460011308959
                      alpha_seed_used: 0.6992460011308959
                      converged: true
                regression:
                  value:
                    model: regression
                    params:
                      alpha: 2.0
                      rho: 0.3
                      noise: 0.1
                      outliers: 0.2
                      outlier_noise: 10.0
                      huber_delta: 0.5
                      loss: huber
                      penalty: l1
                      signal: gaussian
                    result:
                      mse: 0.08451045366528948
                      support: 0.4127548693025357
                      stable: true
                      lambda_used: 0.48332370067442826
                      converged: true
                low-rank:
                  value:
                    model: low-rank
                    params:
                      rho: 0.1
                      noise: 0.012
                      signal: gaussian
                    result:
                      phase: hard
                      overlap_amp: 0.0
                      overlap_best: 0.06362089819237603
                      mse_amp: 0.1
                      mmse: 0.03637910180762397
                      converged: true
                low-rank-threshold:
                  value:
                    model: low-rank-threshold
                    params:
                      rho: 0.1
                      signal: gaussian
                    result:
                      noise_amp: 0.009979176222256884
                      noise_it: 0.015325542720402957
                      noise_spinodal: 0.016017147685698684
                      converged: true
                survey:
                  value:
                    model: survey
                    params:
                      rho: 1.0
                      noise: 0.5
                      assumed_noise: 0.1
                      parisi: 0.1
                    result:
                      overlap: 0.6861116802132184
                      mse: 0.42270068802239075
                      stability: 0.7755904884074227
                      stable: true
                      converged: true
                block-model:
                  value:
                    model: block-model
                    params:
                      degree: 3.0
                      epsilon: 0.15
                      groups: 2
                      seed: 0
                    result:
                      detectable: true
                      epsilon_c: 0.2679491924311227
                      overlap: 0.6604415990544356
                      overlap_stderr: 0.0012749824581587592
                      converged: true
                spin-glass:
                  value:
                    model: spin-glass
                    params:
                      temperature: 0.8
                      external_field: 0.3
                      degree: 3
                    result:
                      phase: paramagnet
                      q: 0.4959198709111193
                      stability: 0.957730370776976
                      free_energy: -1.3390106538041575
                      converged: true
                spin-glass-threshold:
                  value:
                    model: spin-glass-threshold
                    params:
                      external_field: 0.3
                      degree: 3
                    result:
                      temperature_c: 0.7041999152757358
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      description: Work that is estimated to take too long, or that is still going after 10 s of computing, gets 422 too_costly. POST the same request to /jobs.
      parameters:
      - name: model
        in: query
        schema:
          type: string
          enum:
          - l1
          - l1-threshold
          - l1-finite
          - lasso
          - bayes
          - bayes-threshold
          - bayes-potential
          - state-evolution
          - coupling
          - coupling-threshold
          - sensing-experiment
          - sensing-threshold
          - regression
          - regression-experiment
          - low-rank
          - low-rank-threshold
          - survey
          - low-rank-experiment
          - block-model
          - block-model-experiment
          - spin-glass
          - spin-glass-threshold
          default: l1
      - name: alpha
        in: query
        description: 'For l1, l1-threshold, lasso, bayes, bayes-potential, state-evolution, coupling, sensing-experiment, regression, regression-experiment: α = M/N, the measurements per unknown. It is 0 or in [1e-12, 1e6].'
        schema:
          type: string
        example: '0.5'
      - name: rho
        in: query
        description: 'For l1, l1-threshold, lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, low-rank-threshold, survey, low-rank-experiment: ρ = K/N, the fraction of the signal''s entries that are not zero. It is 0 or in [1e-12, 1].'
        schema:
          type: string
        example: '0.3'
      - name: k_over_m
        in: query
        description: 'For l1, lasso, bayes, bayes-potential, state-evolution, coupling, sensing-experiment, sensing-threshold, regression, regression-experiment: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner''s plots. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: signal
        in: query
        description: |-
          For l1, lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, low-rank-threshold: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses. It is gaussian, rademacher, binary or a mixture {weights, means, variances}.

          For low-rank-experiment: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation or assumed_noise it is rademacher. It is gaussian, rademacher, binary or a mixture {weights, means, variances}.
        schema:
          type: string
      - name: nonnegative
        in: query
        description: 'For l1-threshold, l1-finite: Whether the signal is known to be non-negative, and the solver is told so. It is true or false.'
        schema:
          type: string
      - name: complex
        in: query
        description: 'For l1-threshold: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count complex entries. It is true or false.'
        schema:
          type: string
      - name: n
        in: query
        description: |-
          For l1-finite, sensing-experiment, sensing-threshold, regression-experiment, low-rank-experiment: N, the signal's length. It is a whole number in [1, 1e9].

          For block-model-experiment: N, the number of nodes. It is a whole number in [1, 1e9].
        schema:
          type: string
      - name: k
        in: query
        description: 'For l1-finite: K, how many of its entries are not zero. It is a whole number in [0, 1e9].'
        schema:
          type: string
      - name: measurements
        in: query
        description: 'For l1-finite: M, for success_probability. It is a whole number in [0, 1e9].'
        schema:
          type: string
      - name: confidence
        in: query
        description: 'For l1-finite: The chance of success that measurements_needed must reach. It is in [1e-9, 0.999999999].'
        schema:
          type: string
      - name: noise
        in: query
        description: 'For lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, survey, low-rank-experiment: Δ, the variance of the noise in each observation. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: lambda
        in: query
        description: |-
          For lasso, sensing-experiment, sensing-threshold: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error. It is 0 or in [1e-24, 1e12].

          For regression, regression-experiment: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error. It is 0 or in [1e-24, 1e12].
        schema:
          type: string
      - name: matrix
        in: query
        description: |-
          For lasso, bayes: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1. It is gaussian or orthogonal.

          For sensing-experiment, sensing-threshold: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT. It is gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-dct.
        schema:
          type: string
      - name: mse
        in: query
        description: 'For bayes-potential: E, a trial error per entry. It is 0 or in [1e-100, 1e15].'
        schema:
          type: string
      - name: iteration
        in: query
        description: |-
          For state-evolution: How many iterations have run; 0 is the start. It is a whole number in [0, 1e5].

          For coupling: How many iterations have run; 0 is the start. Left out, they run to their end. It is a whole number in [0, 1e5].

          For sensing-experiment, sensing-threshold: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end. It is a whole number in [0, 3000].
        schema:
          type: string
      - name: algorithm
        in: query
        description: |-
          For state-evolution: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the prior's. It is amp or bayes-amp.

          For sensing-experiment, sensing-threshold: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise. It is basis-pursuit or lasso or iterative-thresholding or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp.

          For low-rank-experiment: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes the leading eigenvector. It is amp or pca or survey-propagation.

          For block-model-experiment: belief-propagation is told the model, and the others that take it the number of groups. It is belief-propagation or bethe-hessian or modularity or annealing or greedy or girvan-newman or laplacian or auto or mixture.
        schema:
          type: string
      - name: blocks
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: L, how many blocks of columns and of rows a coupled matrix has. By default 4. It is a whole number in [2, 128].'
        schema:
          type: string
      - name: window
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2. It is a whole number in [0, 128].'
        schema:
          type: string
      - name: strength
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: J, the variance with which it measures the next block, against 1 for those. By default 0.003. It is 0 or in [1e-12, 1000].'
        schema:
          type: string
      - name: alpha_seed
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold''s alpha_amp without noise, or all the measurements if they are fewer. It is 0 or in [1e-12, 1000].'
        schema:
          type: string
      - name: block
        in: query
        description: 'For coupling: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of all. It is a whole number in [1, 128].'
        schema:
          type: string
      - name: trials
        in: query
        description: |-
          For sensing-experiment: How many random instances each cell has. It is a whole number in [1, 1e7].

          For sensing-threshold: How many random instances each cell has, over all the α that it tries. It is a whole number in [1, 1e7].

          For regression-experiment, low-rank-experiment, block-model-experiment: How many random instances each cell has. It is a whole number in [1, 1e7].
        schema:
          type: string
      - name: seed
        in: query
        description: 'For sensing-experiment, sensing-threshold, regression-experiment, low-rank-experiment, block-model, block-model-experiment: The same seed gives the same random draws, alone or in any grid, and for every algorithm. It is a whole number in [0, 9007199254740991].'
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'For sensing-experiment, sensing-threshold: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. It is in [1e-15, 1000].'
        schema:
          type: string
      - name: outliers
        in: query
        description: 'For regression, regression-experiment: The fraction of observations whose noise has the variance outlier_noise, in place of noise. It is 0 or in [1e-12, 1].'
        schema:
          type: string
      - name: outlier_noise
        in: query
        description: 'For regression, regression-experiment: The variance of an outlier''s noise. It is needed if there are any. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: huber_delta
        in: query
        description: 'For regression, regression-experiment: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345. It is in [1e-12, 1e12].'
        schema:
          type: string
      - name: l1_ratio
        in: query
        description: 'For regression, regression-experiment: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. It is in [0, 1].'
        schema:
          type: string
      - name: power
        in: query
        description: 'For regression, regression-experiment: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. It is in [1, 2].'
        schema:
          type: string
      - name: concavity
        in: query
        description: 'For regression, regression-experiment: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp. It is in [1.001, 1e6].'
        schema:
          type: string
      - name: loss
        in: query
        description: 'For regression, regression-experiment: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it. It is squared or huber or absolute.'
        schema:
          type: string
      - name: penalty
        in: query
        description: 'For regression, regression-experiment: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. It is l1 or none or ridge or elastic-net or lp or scad or mcp.'
        schema:
          type: string
      - name: assumed_noise
        in: query
        description: |-
          For survey: Δₐ, the noise variance that the solver assumes. It is in [1e-6, 1e6].

          For low-rank-experiment: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it is the true one. It is in [1e-6, 1e6].
        schema:
          type: string
      - name: parisi
        in: query
        description: |-
          For survey: Parisi's parameter s: a state counts by its likelihood to this power. 1 gives AMP. It is in [-1, 1].

          For low-rank-experiment: For survey-propagation, Parisi's parameter s: a state counts by its likelihood to this power. Left out, it is 0.1. It is in [-1, 1].
        schema:
          type: string
      - name: degree
        in: query
        description: |-
          For block-model, block-model-experiment: c, the mean number of a node's edges. It is in [0.01, 1000].

          For spin-glass, spin-glass-threshold: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N. It is a whole number in [2, 100].
        schema:
          type: string
      - name: epsilon
        in: query
        description: 'For block-model, block-model-experiment: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves. It is in [0, 1e6].'
        schema:
          type: string
      - name: groups
        in: query
        description: 'For block-model, block-model-experiment: q, how many equal groups there are. It is a whole number in [2, 32].'
        schema:
          type: string
      - name: temperature
        in: query
        description: 'For spin-glass: T, in units of the couplings. It is in [0.01, 1e6].'
        schema:
          type: string
      - name: external_field
        in: query
        description: 'For spin-glass, spin-glass-threshold: H, the same on every spin. It is in [-100, 100].'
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
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      description: Work that is estimated to take too long, or that is still going after 10 s of computing, gets 422 too_costly. POST the same request to /jobs.
      parameters:
      - name: format
        in: query
        required: false
        description: NPZ loads with a plain numpy.load, and NPY holds one field. PNG, SVG and PDF are pictures.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default all, or in a picture the model's usual ones.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed. An experiment's other cells have their estimates so far.
        schema:
          type: boolean
      - name: per_trial
        in: query
        required: false
        description: 'For an experiment: give each trial, along a last axis trial.'
        schema:
          type: boolean
      - name: color_scale
        in: query
        required: false
        description: 'Pictures: the scale of the values. By default, log for errors.'
        schema:
          $ref: '#/components/schemas/Scale'
      - name: vmin
        in: query
        required: false
        description: 'Pictures: the low end of that scale.'
        schema:
          type: number
      - name: vmax
        in: query
        required: false
        description: 'Pictures: the high end of that scale.'
        schema:
          type: number
      - name: transpose
        in: query
        required: false
        description: 'Pictures: swap across and up.'
        schema:
          type: boolean
      - name: plot
        in: query
        required: false
        description: 'Pictures of two axes: a heat map, or a line for each value of the shorter.'
        schema:
          type: string
          enum:
          - map
          - lines
      - name: at
        in: query
        required: false
        description: 'Pictures: fixes further axes, as noise:0.01,algorithm:amp.'
        schema:
          type: string
      - name: panels
        in: query
        required: false
        description: 'Pictures: the axes that have a panel for each value, as algorithm,n.'
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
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
              l1-finite:
                value:
                  model: l1-finite
                  n: 1000
                  k: 50
                  measurements: 150:260:111
              lasso:
                value:
                  model: lasso
                  alpha: 0.5
                  rho: 0.1
                  noise: 0.001,0.01,0.1
                  lambda: 1e-3:10:81:log
              bayes:
                value:
                  model: bayes
                  alpha: 0:1:50
                  rho: 0:1:50
              bayes-threshold:
                value:
                  model: bayes-threshold
                  rho: 0:1:101
              bayes-potential:
                value:
                  model: bayes-potential
                  alpha: 0.45,0.5,0.55,0.6
                  rho: 0.4
                  noise: 1e-6
                  mse: 1e-7:0.4:200:log
              state-evolution:
                value:
                  model: state-evolution
                  alpha: 0.5
                  rho: 0.1,0.15,0.2,0.25
                  iteration: 0:60:61
              coupling:
                value:
                  model: coupling
                  alpha: 0.46
                  rho: 0.4
                  blocks: 8
                  window: 3
                  strength: 0.03
                  iteration: 0:300:101
                  block: 1:8:8
              coupling-threshold:
                value:
                  model: coupling-threshold
                  rho: 0.05:0.95:19
              sensing-experiment:
                value:
                  model: sensing-experiment
                  alpha: 0.3:0.7:9
                  rho: 0.2
                  n: 50
              sensing-threshold:
                value:
                  model: sensing-threshold
                  rho: 0.1:0.5:5
                  n: 50
                  trials: 100
              regression:
                value:
                  model: regression
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0,0.1,0.2
                  outlier_noise: 10
                  lambda: 0.01:10:61:log
                  loss: huber
              regression-experiment:
                value:
                  model: regression-experiment
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0.1
                  outlier_noise: 10
                  lambda: 0.1:3:5:log
                  loss: huber
                  n: 50
                  trials: 10
              low-rank:
                value:
                  model: low-rank
                  rho: 0.01:0.3:50
                  noise: 1e-4:0.1:50:log
              low-rank-threshold:
                value:
                  model: low-rank-threshold
                  rho: 0.01:0.3:59
              survey:
                value:
                  model: survey
                  rho: 1
                  noise: 0.5
                  assumed_noise: 0.1:0.9:5
                  parisi: 0.1,1
              low-rank-experiment:
                value:
                  model: low-rank-experiment
                  rho: 0.2
                  noise: 0.005:0.06:6
                  n: 300
              block-model:
                value:
                  model: block-model
                  degree: 3
                  epsilon: 0:0.4:11
              block-model-experiment:
                value:
                  model: block-model-experiment
                  degree: 3
                  epsilon: 0:0.4:5
                  n: 2000
              spin-glass:
                value:
                  model: spin-glass
                  temperature: 0.05:1.5:59
                  external_field: 0:2:41
              spin-glass-threshold:
                value:
                  model: spin-glass-threshold
                  external_field: 0:3:61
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
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      description: Work that is estimated to take too long, or that is still going after 10 s of computing, gets 422 too_costly. POST the same request to /jobs.
      parameters:
      - name: model
        in: query
        schema:
          type: string
          enum:
          - l1
          - l1-threshold
          - l1-finite
          - lasso
          - bayes
          - bayes-threshold
          - bayes-potential
          - state-evolution
          - coupling
          - coupling-threshold
          - sensing-experiment
          - sensing-threshold
          - regression
          - regression-experiment
          - low-rank
          - low-rank-threshold
          - survey
          - low-rank-experiment
          - block-model
          - block-model-experiment
          - spin-glass
          - spin-glass-threshold
          default: l1
      - name: alpha
        in: query
        description: 'For l1, l1-threshold, lasso, bayes, bayes-potential, state-evolution, coupling, sensing-experiment, regression, regression-experiment: α = M/N, the measurements per unknown. It is 0 or in [1e-12, 1e6].'
        schema:
          type: string
        example: 0:1:50
      - name: rho
        in: query
        description: 'For l1, l1-threshold, lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, low-rank-threshold, survey, low-rank-experiment: ρ = K/N, the fraction of the signal''s entries that are not zero. It is 0 or in [1e-12, 1].'
        schema:
          type: string
        example: 0:1:50
      - name: k_over_m
        in: query
        description: 'For l1, lasso, bayes, bayes-potential, state-evolution, coupling, sensing-experiment, sensing-threshold, regression, regression-experiment: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner''s plots. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: signal
        in: query
        description: |-
          For l1, lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, low-rank-threshold: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses. It is gaussian, rademacher, binary or a mixture {weights, means, variances}.

          For low-rank-experiment: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation or assumed_noise it is rademacher. It is gaussian, rademacher, binary or a mixture {weights, means, variances}.
        schema:
          type: string
      - name: nonnegative
        in: query
        description: 'For l1-threshold, l1-finite: Whether the signal is known to be non-negative, and the solver is told so. It is true or false.'
        schema:
          type: string
      - name: complex
        in: query
        description: 'For l1-threshold: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count complex entries. It is true or false.'
        schema:
          type: string
      - name: n
        in: query
        description: |-
          For l1-finite, sensing-experiment, sensing-threshold, regression-experiment, low-rank-experiment: N, the signal's length. It is a whole number in [1, 1e9].

          For block-model-experiment: N, the number of nodes. It is a whole number in [1, 1e9].
        schema:
          type: string
      - name: k
        in: query
        description: 'For l1-finite: K, how many of its entries are not zero. It is a whole number in [0, 1e9].'
        schema:
          type: string
      - name: measurements
        in: query
        description: 'For l1-finite: M, for success_probability. It is a whole number in [0, 1e9].'
        schema:
          type: string
      - name: confidence
        in: query
        description: 'For l1-finite: The chance of success that measurements_needed must reach. It is in [1e-9, 0.999999999].'
        schema:
          type: string
      - name: noise
        in: query
        description: 'For lasso, bayes, bayes-threshold, bayes-potential, state-evolution, coupling, coupling-threshold, sensing-experiment, sensing-threshold, regression, regression-experiment, low-rank, survey, low-rank-experiment: Δ, the variance of the noise in each observation. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: lambda
        in: query
        description: |-
          For lasso, sensing-experiment, sensing-threshold: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error. It is 0 or in [1e-24, 1e12].

          For regression, regression-experiment: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error. It is 0 or in [1e-24, 1e12].
        schema:
          type: string
      - name: matrix
        in: query
        description: |-
          For lasso, bayes: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1. It is gaussian or orthogonal.

          For sensing-experiment, sensing-threshold: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT. It is gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-dct.
        schema:
          type: string
      - name: mse
        in: query
        description: 'For bayes-potential: E, a trial error per entry. It is 0 or in [1e-100, 1e15].'
        schema:
          type: string
      - name: iteration
        in: query
        description: |-
          For state-evolution: How many iterations have run; 0 is the start. It is a whole number in [0, 1e5].

          For coupling: How many iterations have run; 0 is the start. Left out, they run to their end. It is a whole number in [0, 1e5].

          For sensing-experiment, sensing-threshold: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end. It is a whole number in [0, 3000].
        schema:
          type: string
      - name: algorithm
        in: query
        description: |-
          For state-evolution: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the prior's. It is amp or bayes-amp.

          For sensing-experiment, sensing-threshold: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise. It is basis-pursuit or lasso or iterative-thresholding or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp.

          For low-rank-experiment: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes the leading eigenvector. It is amp or pca or survey-propagation.

          For block-model-experiment: belief-propagation is told the model, and the others that take it the number of groups. It is belief-propagation or bethe-hessian or modularity or annealing or greedy or girvan-newman or laplacian or auto or mixture.
        schema:
          type: string
      - name: blocks
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: L, how many blocks of columns and of rows a coupled matrix has. By default 4. It is a whole number in [2, 128].'
        schema:
          type: string
      - name: window
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2. It is a whole number in [0, 128].'
        schema:
          type: string
      - name: strength
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: J, the variance with which it measures the next block, against 1 for those. By default 0.003. It is 0 or in [1e-12, 1000].'
        schema:
          type: string
      - name: alpha_seed
        in: query
        description: 'For coupling, coupling-threshold, sensing-experiment, sensing-threshold: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold''s alpha_amp without noise, or all the measurements if they are fewer. It is 0 or in [1e-12, 1000].'
        schema:
          type: string
      - name: block
        in: query
        description: 'For coupling: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of all. It is a whole number in [1, 128].'
        schema:
          type: string
      - name: trials
        in: query
        description: |-
          For sensing-experiment: How many random instances each cell has. It is a whole number in [1, 1e7].

          For sensing-threshold: How many random instances each cell has, over all the α that it tries. It is a whole number in [1, 1e7].

          For regression-experiment, low-rank-experiment, block-model-experiment: How many random instances each cell has. It is a whole number in [1, 1e7].
        schema:
          type: string
      - name: seed
        in: query
        description: 'For sensing-experiment, sensing-threshold, regression-experiment, low-rank-experiment, block-model, block-model-experiment: The same seed gives the same random draws, alone or in any grid, and for every algorithm. It is a whole number in [0, 9007199254740991].'
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'For sensing-experiment, sensing-threshold: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. It is in [1e-15, 1000].'
        schema:
          type: string
      - name: outliers
        in: query
        description: 'For regression, regression-experiment: The fraction of observations whose noise has the variance outlier_noise, in place of noise. It is 0 or in [1e-12, 1].'
        schema:
          type: string
      - name: outlier_noise
        in: query
        description: 'For regression, regression-experiment: The variance of an outlier''s noise. It is needed if there are any. It is 0 or in [1e-24, 1e12].'
        schema:
          type: string
      - name: huber_delta
        in: query
        description: 'For regression, regression-experiment: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345. It is in [1e-12, 1e12].'
        schema:
          type: string
      - name: l1_ratio
        in: query
        description: 'For regression, regression-experiment: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. It is in [0, 1].'
        schema:
          type: string
      - name: power
        in: query
        description: 'For regression, regression-experiment: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. It is in [1, 2].'
        schema:
          type: string
      - name: concavity
        in: query
        description: 'For regression, regression-experiment: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp. It is in [1.001, 1e6].'
        schema:
          type: string
      - name: loss
        in: query
        description: 'For regression, regression-experiment: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it. It is squared or huber or absolute.'
        schema:
          type: string
      - name: penalty
        in: query
        description: 'For regression, regression-experiment: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. It is l1 or none or ridge or elastic-net or lp or scad or mcp.'
        schema:
          type: string
      - name: assumed_noise
        in: query
        description: |-
          For survey: Δₐ, the noise variance that the solver assumes. It is in [1e-6, 1e6].

          For low-rank-experiment: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it is the true one. It is in [1e-6, 1e6].
        schema:
          type: string
      - name: parisi
        in: query
        description: |-
          For survey: Parisi's parameter s: a state counts by its likelihood to this power. 1 gives AMP. It is in [-1, 1].

          For low-rank-experiment: For survey-propagation, Parisi's parameter s: a state counts by its likelihood to this power. Left out, it is 0.1. It is in [-1, 1].
        schema:
          type: string
      - name: degree
        in: query
        description: |-
          For block-model, block-model-experiment: c, the mean number of a node's edges. It is in [0.01, 1000].

          For spin-glass, spin-glass-threshold: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N. It is a whole number in [2, 100].
        schema:
          type: string
      - name: epsilon
        in: query
        description: 'For block-model, block-model-experiment: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves. It is in [0, 1e6].'
        schema:
          type: string
      - name: groups
        in: query
        description: 'For block-model, block-model-experiment: q, how many equal groups there are. It is a whole number in [2, 32].'
        schema:
          type: string
      - name: temperature
        in: query
        description: 'For spin-glass: T, in units of the couplings. It is in [0.01, 1e6].'
        schema:
          type: string
      - name: external_field
        in: query
        description: 'For spin-glass, spin-glass-threshold: H, the same on every spin. It is in [-100, 100].'
        schema:
          type: string
      - name: format
        in: query
        required: false
        description: NPZ loads with a plain numpy.load, and NPY holds one field. PNG, SVG and PDF are pictures.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default all, or in a picture the model's usual ones.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed. An experiment's other cells have their estimates so far.
        schema:
          type: boolean
      - name: per_trial
        in: query
        required: false
        description: 'For an experiment: give each trial, along a last axis trial.'
        schema:
          type: boolean
      - name: color_scale
        in: query
        required: false
        description: 'Pictures: the scale of the values. By default, log for errors.'
        schema:
          $ref: '#/components/schemas/Scale'
      - name: vmin
        in: query
        required: false
        description: 'Pictures: the low end of that scale.'
        schema:
          type: number
      - name: vmax
        in: query
        required: false
        description: 'Pictures: the high end of that scale.'
        schema:
          type: number
      - name: transpose
        in: query
        required: false
        description: 'Pictures: swap across and up.'
        schema:
          type: boolean
      - name: plot
        in: query
        required: false
        description: 'Pictures of two axes: a heat map, or a line for each value of the shorter.'
        schema:
          type: string
          enum:
          - map
          - lines
      - name: at
        in: query
        required: false
        description: 'Pictures: fixes further axes, as noise:0.01,algorithm:amp.'
        schema:
          type: string
      - name: panels
        in: query
        required: false
        description: 'Pictures: the axes that have a panel for each value, as algorithm,n.'
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: Prefer
        in: header
        required: false
        description: wait=N first waits up to N seconds, at most 50, for the job to end.
        schema:
          type: string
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
              l1-finite:
                value:
                  model: l1-finite
                  n: 1000
                  k: 50
                  measurements: 150:260:111
              lasso:
                value:
                  model: lasso
                  alpha: 0.5
                  rho: 0.1
                  noise: 0.001,0.01,0.1
                  lambda: 1e-3:10:81:log
              bayes:
                value:
                  model: bayes
                  alpha: 0:1:50
                  rho: 0:1:50
              bayes-threshold:
                value:
                  model: bayes-threshold
                  rho: 0:1:101
              bayes-potential:
                value:
                  model: bayes-potential
                  alpha: 0.45,0.5,0.55,0.6
                  rho: 0.4
                  noise: 1e-6
                  mse: 1e-7:0.4:200:log
              state-evolution:
                value:
                  model: state-evolution
                  alpha: 0.5
                  rho: 0.1,0.15,0.2,0.25
                  iteration: 0:60:61
              coupling:
                value:
                  model: coupling
                  alpha: 0.46
                  rho: 0.4
                  blocks: 8
                  window: 3
                  strength: 0.03
                  iteration: 0:300:101
                  block: 1:8:8
              coupling-threshold:
                value:
                  model: coupling-threshold
                  rho: 0.05:0.95:19
              sensing-experiment:
                value:
                  model: sensing-experiment
                  alpha: 0.3:0.7:9
                  rho: 0.2
                  n: 50
              sensing-threshold:
                value:
                  model: sensing-threshold
                  rho: 0.1:0.5:5
                  n: 50
                  trials: 100
              regression:
                value:
                  model: regression
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0,0.1,0.2
                  outlier_noise: 10
                  lambda: 0.01:10:61:log
                  loss: huber
              regression-experiment:
                value:
                  model: regression-experiment
                  alpha: 2
                  rho: 0.3
                  noise: 0.1
                  outliers: 0.1
                  outlier_noise: 10
                  lambda: 0.1:3:5:log
                  loss: huber
                  n: 50
                  trials: 10
              low-rank:
                value:
                  model: low-rank
                  rho: 0.01:0.3:50
                  noise: 1e-4:0.1:50:log
              low-rank-threshold:
                value:
                  model: low-rank-threshold
                  rho: 0.01:0.3:59
              survey:
                value:
                  model: survey
                  rho: 1
                  noise: 0.5
                  assumed_noise: 0.1:0.9:5
                  parisi: 0.1,1
              low-rank-experiment:
                value:
                  model: low-rank-experiment
                  rho: 0.2
                  noise: 0.005:0.06:6
                  n: 300
              block-model:
                value:
                  model: block-model
                  degree: 3
                  epsilon: 0:0.4:11
              block-model-experiment:
                value:
                  model: block-model-experiment
                  degree: 3
                  epsilon: 0:0.4:5
                  n: 2000
              spin-glass:
                value:
                  model: spin-glass
                  temperature: 0.05:1.5:59
                  external_field: 0:2:41
              spin-glass-threshold:
                value:
                  model: spin-glass-threshold
                  external_field: 0:3:61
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: state
        in: query
        required: false
        description: Only jobs in this state.
        schema:
          $ref: '#/components/schemas/JobState'
      - name: model
        in: query
        required: false
        description: Only jobs of this model.
        schema:
          type: string
          enum:
          - l1
          - l1-threshold
          - l1-finite
          - lasso
          - bayes
          - bayes-threshold
          - bayes-potential
          - state-evolution
          - coupling
          - coupling-threshold
          - sensing-experiment
          - sensing-threshold
          - regression
          - regression-experiment
          - low-rank
          - low-rank-threshold
          - survey
          - low-rank-experiment
          - block-model
          - block-model-experiment
          - spin-glass
          - spin-glass-threshold
          - recover
          - communities
          - factorize
          - marginals
          - regress
          - design
          - plan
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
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
            text/event-stream:
              schema: {}
        '204':
          description: Last-Event-ID names the job's final event.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        required: false
        description: The id of the last event received. An EventSource sends it by itself.
        schema:
          type: string
  /jobs/{id}/result:
    get:
      tags:
      - Jobs
      operationId: getResult
      summary: Download a job's result. An upload's takes only format, fields, width, height and title, as its route does
      responses:
        '200':
          description: The grid, streamed, and compressed on request.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/GridResult'
                - $ref: '#/components/schemas/recover.Result'
                - $ref: '#/components/schemas/communities.Result'
                - $ref: '#/components/schemas/factorize.Result'
                - $ref: '#/components/schemas/marginals.Result'
                - $ref: '#/components/schemas/regress.Result'
                - $ref: '#/components/schemas/design.Result'
                - $ref: '#/components/schemas/plan.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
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
        description: NPZ loads with a plain numpy.load, and NPY holds one field. PNG, SVG and PDF are pictures.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          - cfl
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, as mse,phase. By default all, or in a picture the model's usual ones.
        schema:
          type: string
      - name: partial
        in: query
        required: false
        description: Give the cells computed so far, and the field computed. An experiment's other cells have their estimates so far.
        schema:
          type: boolean
      - name: per_trial
        in: query
        required: false
        description: 'For an experiment: give each trial, along a last axis trial.'
        schema:
          type: boolean
      - name: color_scale
        in: query
        required: false
        description: 'Pictures: the scale of the values. By default, log for errors.'
        schema:
          $ref: '#/components/schemas/Scale'
      - name: vmin
        in: query
        required: false
        description: 'Pictures: the low end of that scale.'
        schema:
          type: number
      - name: vmax
        in: query
        required: false
        description: 'Pictures: the high end of that scale.'
        schema:
          type: number
      - name: transpose
        in: query
        required: false
        description: 'Pictures: swap across and up.'
        schema:
          type: boolean
      - name: plot
        in: query
        required: false
        description: 'Pictures of two axes: a heat map, or a line for each value of the shorter.'
        schema:
          type: string
          enum:
          - map
          - lines
      - name: at
        in: query
        required: false
        description: 'Pictures: fixes further axes, as noise:0.01,algorithm:amp.'
        schema:
          type: string
      - name: panels
        in: query
        required: false
        description: 'Pictures: the axes that have a panel for each value, as algorithm,n.'
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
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
          description: Every model, and every route for your own data.
          content:
            application/json:
              schema:
                type: object
                required:
                - models
                - tools
                properties:
                  models:
                    type: array
                    items:
                      $ref: '#/components/schemas/Model'
                  tools:
                    type: array
                    items:
                      type: object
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
        '503':
          $ref: '#/components/responses/Problem503'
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
                solver_version: 2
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
                  meaning: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
                  range: gaussian, rademacher, binary or a mixture {weights, means, variances}
                  default: gaussian
                  type: signal
                  options:
                  - gaussian
                  - rademacher
                  - binary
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
                trial_fields: []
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
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: name
        in: path
        required: true
        description: The model.
        schema:
          type: string
          enum:
          - l1
          - l1-threshold
          - l1-finite
          - lasso
          - bayes
          - bayes-threshold
          - bayes-potential
          - state-evolution
          - coupling
          - coupling-threshold
          - sensing-experiment
          - sensing-threshold
          - regression
          - regression-experiment
          - low-rank
          - low-rank-threshold
          - survey
          - low-rank-experiment
          - block-model
          - block-model-experiment
          - spin-glass
          - spin-glass-threshold
  /me:
    get:
      tags:
      - Service
      operationId: getMe
      summary: Get the caller's name, role and usage
      responses:
        '200':
          description: The caller.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Caller'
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
        '503':
          $ref: '#/components/responses/Problem503'
  /usage:
    get:
      tags:
      - Service
      operationId: getUsage
      summary: See who holds what
      responses:
        '200':
          description: The limits, and each owner's usage.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UsageByOwner'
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
        '503':
          $ref: '#/components/responses/Problem503'
      description: For admins. Anyone else gets 403 not_admin.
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
          description: The metrics, as application/openmetrics-text.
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
        '503':
          $ref: '#/components/responses/Problem503'
  /recover:
    post:
      tags:
      - Your data
      operationId: recover
      summary: Recover a sparse signal or an image x from y = Ax + w, and say whether to believe it.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, and any other format one array: x, or the one in fields. PNG, SVG and PDF draw x, back_projection, mask, coefficients, variance or dual.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/recover.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
            Phaseline-Verdict:
              description: verdict.status, for the formats that have no room for it.
              schema:
                type: string
            Phaseline-Shapes:
              description: The shape of each array like the signal, as x=256x256, mask=256x256.
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - cfl
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/recover.Form'
  /communities:
    post:
      tags:
      - Your data
      operationId: communities
      summary: Divide a graph's nodes into groups, and say whether it has any.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, and any other format one array: labels, or the one in fields. PNG, SVG and PDF draw labels.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/communities.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/communities.Form'
  /factorize:
    post:
      tags:
      - Your data
      operationId: factorize
      summary: Estimate sparse U and V from Y = column means + UVᵀ/√N + noise, where N counts Y's rows, and say whether anything stands out.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, and any other format one array: u, or the one in fields. PNG, SVG and PDF draw u or v.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/factorize.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/factorize.Form'
  /marginals:
    post:
      tags:
      - Your data
      operationId: marginals
      summary: 'Magnetisations of spins σ = ±1 with the weight exp[(ΣJσσ′ + ΣHσ)/T]: exact, or by belief propagation.'
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, and any other format one array: magnetizations, or the one in fields. PNG, SVG and PDF draw magnetizations.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/marginals.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/marginals.Form'
  /regress:
    post:
      tags:
      - Your data
      operationId: regress
      summary: Fit a penalised or robust linear model to a table, with λ chosen by cross-validation.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, CSV a table with a row for each variable, and NPY one array: coefficients, or the one in fields. PNG, SVG and PDF draw coefficients, path or cross_validation.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/regress.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/regress.Form'
  /design:
    post:
      tags:
      - Your data
      operationId: design
      summary: Make a spatially coupled matrix A, with which bayes-amp recovers a sparse x from fewer exact measurements y = Ax than any plain random matrix needs.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, and any other format one array: A, or the one in fields. PNG, SVG and PDF draw row_block or A.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/design.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/design.Form'
  /plan:
    post:
      tags:
      - Your data
      operationId: plan
      summary: Say how many random measurements recover needs for a signal or an image like your example, to reach a target error.
      responses:
        '200':
          description: 'The result. JSON and NPZ hold all of it, CSV a table with a row for each point, and NPY one array: curve.error, or the one in fields. PNG, SVG and PDF draw curve.'
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/plan.Result'
                - $ref: '#/components/schemas/ChosenFields'
            text/csv:
              schema:
                type: string
            application/octet-stream: {}
            application/zip: {}
            image/png: {}
            image/svg+xml: {}
            application/pdf: {}
          headers:
            Location:
              required: true
              schema:
                type: string
        '202':
          description: The job, if the caller would not wait for its end.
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
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
      parameters:
      - name: format
        in: query
        required: false
        description: It may be a field of the form too.
        schema:
          type: string
          enum:
          - json
          - csv
          - npy
          - npz
          - png
          - svg
          - pdf
          default: json
      - name: fields
        in: query
        required: false
        description: Which fields, with commas between, as verdict.status,x, or all but some, as -x,-dual. By default all.
        schema:
          type: string
      - name: Prefer
        in: header
        required: false
        description: respond-async, or wait=N for at most N seconds. By default it waits to the end.
        schema:
          type: string
      - name: width
        in: query
        required: false
        description: 'Pictures: in pixels, by default 1200, or on paper from 40mm to 340mm, in mm, cm, in or pt. A PDF is by default 86mm wide.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: height
        in: query
        required: false
        description: 'Pictures: in pixels, by default 900, or on paper from 40mm to 340mm, in mm, cm, in or pt. On paper, either side follows from the other.'
        schema:
          anyOf:
          - type: integer
            minimum: 100
            maximum: 4096
          - type: string
            pattern: ^[0-9.]+(mm|cm|in|pt)?$
      - name: title
        in: query
        required: false
        description: 'Pictures: the title, as plain text, or none.'
        schema:
          type: string
          maxLength: 200
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/plan.Form'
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
      description: The body is over 4 MiB, or an upload or its matrix is over its limit.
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
      description: The caller's share of the queue, memory or connections is used up. Try again after Retry-After seconds.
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
    Problem503:
      description: The service is shutting down.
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
    NamesText:
      type: string
      pattern: '[,\[]'
      description: A list of names, as amp,bayes-amp.
    Count:
      anyOf:
      - type: integer
        minimum: 2
        maximum: 16777216
      - $ref: '#/components/schemas/NumericText'
    Params:
      type: object
      description: The parameters, with defaults filled in.
    Flag:
      anyOf:
      - type: boolean
      - type: integer
        minimum: 0
        maximum: 1
      - type: string
        pattern: ^(0|1|[Tt]rue|[Ff]alse)$
    NamedSignal:
      type: string
      enum:
      - gaussian
      - rademacher
      - binary
    Mixture:
      type: object
      required:
      - weights
      - means
      - variances
      properties:
        weights:
          type: array
          items:
            anyOf:
            - type: number
            - $ref: '#/components/schemas/NumericText'
          minItems: 1
          maxItems: 16
        means:
          type: array
          items:
            anyOf:
            - type: number
            - $ref: '#/components/schemas/NumericText'
          minItems: 1
          maxItems: 16
        variances:
          type: array
          items:
            anyOf:
            - type: number
            - $ref: '#/components/schemas/NumericText'
          minItems: 1
          maxItems: 16
      description: Gaussians whose weights sum to 1. A variance of 0 is a point mass.
      additionalProperties: false
      examples:
      - weights:
        - 0.5
        - 0.5
        means:
        - -1
        - 2
        variances:
        - 0
        - 0.25
    Signal:
      anyOf:
      - $ref: '#/components/schemas/NamedSignal'
      - $ref: '#/components/schemas/Mixture'
    Scale:
      type: string
      enum:
      - linear
      - log
    JobState:
      type: string
      enum:
      - queued
      - running
      - succeeded
      - failed
      - cancelled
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
          maxItems: 5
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
                  type:
                  - number
                  - string
        fields:
          type: object
          description: 'Arrays nested like the shape: mse[i][j] belongs to axes[0].values[i] and axes[1].values[j]. Undefined and infinite values are null. A partial result adds the boolean field computed and, for an experiment, trials_done.'
          additionalProperties:
            type:
            - array
            - number
            - string
            - boolean
            - 'null'
            items: {}
    ComplexArray:
      type: object
      required:
      - re
      - im
      properties:
        re:
          type: array
          items:
            anyOf:
            - type:
              - number
              - 'null'
            - type: array
              items:
                anyOf:
                - type:
                  - number
                  - 'null'
                - type: array
                  items:
                    anyOf:
                    - type:
                      - number
                      - 'null'
                    - type: array
                      items:
                        type:
                        - number
                        - 'null'
        im:
          type: array
          items:
            anyOf:
            - type:
              - number
              - 'null'
            - type: array
              items:
                anyOf:
                - type:
                  - number
                  - 'null'
                - type: array
                  items:
                    anyOf:
                    - type:
                      - number
                      - 'null'
                    - type: array
                      items:
                        type:
                        - number
                        - 'null'
      description: The real and the imaginary parts, each nested by the shape.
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
      - seconds_left
      - share_done
      - trials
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
          $ref: '#/components/schemas/JobState'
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
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, while a grid is running.
        share_done:
          type:
          - number
          - 'null'
          description: From 0 to 1, while an upload or an experiment is running. It stays 0 if the solver cannot tell.
        trials:
          anyOf:
          - type: 'null'
          - type: object
            required:
            - done
            - total
            properties:
              done:
                type: integer
                minimum: 0
              total:
                type: integer
                minimum: 0
          description: Over all the cells, while an experiment is running.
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
                type: string
                enum:
                - solver_changed
                - solver_panicked
                - storage_failed
                - no_solution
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
      - trial_fields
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
                type: string
                enum:
                - number
                - integer
                - boolean
                - choice
                - signal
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
                type: string
                enum:
                - number
                - integer
                - boolean
                - category
              labels:
                type: array
                items:
                  type: string
        trial_fields:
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
                type: string
                enum:
                - number
                - integer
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
      - $ref: '#/components/schemas/l1-finite.PointRequest'
      - $ref: '#/components/schemas/lasso.PointRequest'
      - $ref: '#/components/schemas/bayes.PointRequest'
      - $ref: '#/components/schemas/bayes-threshold.PointRequest'
      - $ref: '#/components/schemas/bayes-potential.PointRequest'
      - $ref: '#/components/schemas/state-evolution.PointRequest'
      - $ref: '#/components/schemas/coupling.PointRequest'
      - $ref: '#/components/schemas/coupling-threshold.PointRequest'
      - $ref: '#/components/schemas/sensing-experiment.PointRequest'
      - $ref: '#/components/schemas/sensing-threshold.PointRequest'
      - $ref: '#/components/schemas/regression.PointRequest'
      - $ref: '#/components/schemas/regression-experiment.PointRequest'
      - $ref: '#/components/schemas/low-rank.PointRequest'
      - $ref: '#/components/schemas/low-rank-threshold.PointRequest'
      - $ref: '#/components/schemas/survey.PointRequest'
      - $ref: '#/components/schemas/low-rank-experiment.PointRequest'
      - $ref: '#/components/schemas/block-model.PointRequest'
      - $ref: '#/components/schemas/block-model-experiment.PointRequest'
      - $ref: '#/components/schemas/spin-glass.PointRequest'
      - $ref: '#/components/schemas/spin-glass-threshold.PointRequest'
    l1.PointRequest:
      type: object
      description: The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.
      properties:
        model:
          const: l1
          default: l1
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
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: l1
        alpha: 0.5
        rho: 0.3
      required:
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    l1-threshold.PointRequest:
      type: object
      description: 'The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ + s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal. A complex signal has α = ρ(1−κ²) + (1−ρ)exp(−κ²) with 2ρκ = (1−ρ)√π·erfc κ.'
      properties:
        model:
          const: l1-threshold
          default: l1-threshold
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        nonnegative:
          $ref: '#/components/schemas/Flag'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
        complex:
          $ref: '#/components/schemas/Flag'
          description: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count complex entries.
          default: false
      additionalProperties: false
      examples:
      - model: l1-threshold
        alpha: 0.5
      required:
      - model
      allOf:
      - oneOf:
        - required:
          - alpha
        - required:
          - rho
    l1-finite.PointRequest:
      type: object
      description: The exact chance that minimising ‖x‖₁ subject to y = Ax recovers a given signal of length n with k non-zeros, from noiseless measurements by a Gaussian matrix.
      properties:
        model:
          const: l1-finite
          default: l1-finite
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the signal's length.
        k:
          $ref: '#/components/schemas/k.Value'
          description: K, how many of its entries are not zero.
        measurements:
          $ref: '#/components/schemas/measurements.Value'
          description: M, for success_probability.
        confidence:
          $ref: '#/components/schemas/confidence.Value'
          description: The chance of success that measurements_needed must reach.
          default: 0.99
        nonnegative:
          $ref: '#/components/schemas/Flag'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
      additionalProperties: false
      examples:
      - model: l1-finite
        n: 1000
        k: 50
        measurements: 220
      required:
      - model
      - n
      - k
    lasso.PointRequest:
      type: object
      description: The minimiser of ½‖y − Ax‖² + λ‖x‖₁ as N → ∞, where y = Ax₀ + w, A has independent N(0, 1/N) entries or orthonormal rows, and w has variance Δ.
      properties:
        model:
          const: lasso
          default: lasso
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          $ref: '#/components/schemas/lambda.Value'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        matrix:
          type: string
          enum:
          - gaussian
          - orthogonal
          description: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1.
          default: gaussian
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: lasso
        alpha: 0.5
        rho: 0.1
        noise: 0.01
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    bayes.PointRequest:
      type: object
      description: 'The least error of any estimator of x₀ from y = Ax₀ + w, and the error at which message passing stops: for a Gaussian matrix, fixed points of E = mmse((Δ + E)/α).'
      properties:
        model:
          const: bayes
          default: bayes
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        matrix:
          type: string
          enum:
          - gaussian
          - orthogonal
          description: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1.
          default: gaussian
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes
        alpha: 0.5
        rho: 0.4
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    bayes-threshold.PointRequest:
      type: object
      description: The two values of α that bound the hard phase of Bayes-optimal compressed sensing, from the curve α(v) = (Δ + mmse(v))/v.
      properties:
        model:
          const: bayes-threshold
          default: bayes-threshold
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes-threshold
        rho: 0.4
      required:
      - model
      - rho
    bayes-potential.PointRequest:
      type: object
      description: The replica potential I((Δ+E)/α) + (α/2)[ln(Δ+E) + Δ/(Δ+E)], whose local minima in E are the stable fixed points of the model bayes.
      properties:
        model:
          const: bayes-potential
          default: bayes-potential
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        mse:
          $ref: '#/components/schemas/mse.Value'
          description: E, a trial error per entry.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes-potential
        alpha: 0.5
        rho: 0.4
        mse: 0.1
      required:
      - model
      - alpha
      - mse
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    state-evolution.PointRequest:
      type: object
      description: The error of approximate message passing on y = Ax₀ + w as N → ∞, by iterating E ← error of the denoiser at the effective noise (Δ + E)/α.
      properties:
        model:
          const: state-evolution
          default: state-evolution
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        iteration:
          $ref: '#/components/schemas/iteration.Value'
          description: How many iterations have run; 0 is the start.
        algorithm:
          type: string
          enum:
          - amp
          - bayes-amp
          description: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the prior's.
          default: amp
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: state-evolution
        alpha: 0.5
        rho: 0.15
        iteration: 20
      required:
      - model
      - alpha
      - iteration
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    coupling.PointRequest:
      type: object
      description: 'The error of Bayesian message passing on y = Ax₀ + w, if A is spatially coupled: its first block of rows is enough for the first block of x₀, and each solved block helps the next.'
      properties:
        model:
          const: coupling
          default: coupling
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        blocks:
          $ref: '#/components/schemas/blocks.Value'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
          default: 4
        window:
          $ref: '#/components/schemas/window.Value'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
          default: 2
        strength:
          $ref: '#/components/schemas/strength.Value'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
          default: 0.003
        alpha_seed:
          $ref: '#/components/schemas/alpha_seed.Value'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        iteration:
          $ref: '#/components/schemas/iteration.Value'
          description: How many iterations have run; 0 is the start. Left out, they run to their end.
        block:
          $ref: '#/components/schemas/block.Value'
          description: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of all.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: coupling
        alpha: 0.5
        rho: 0.4
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    coupling-threshold.PointRequest:
      type: object
      description: 'The α from which message passing on a spatially coupled matrix is optimal: the last at which the error of the model coupling jumps.'
      properties:
        model:
          const: coupling-threshold
          default: coupling-threshold
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        blocks:
          $ref: '#/components/schemas/blocks.Value'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
          default: 4
        window:
          $ref: '#/components/schemas/window.Value'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
          default: 2
        strength:
          $ref: '#/components/schemas/strength.Value'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
          default: 0.003
        alpha_seed:
          $ref: '#/components/schemas/alpha_seed.Value'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: coupling-threshold
        rho: 0.4
      required:
      - model
      - rho
    sensing-experiment.PointRequest:
      type: object
      description: Runs an algorithm on random instances of y = Ax₀ + w, with M = round(αn) measurements and exactly K = round(ρn) non-zeros.
      properties:
        model:
          const: sensing-experiment
          default: sensing-experiment
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          $ref: '#/components/schemas/lambda.Value'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the signal's length.
          default: 200
        trials:
          $ref: '#/components/schemas/trials.Value'
          description: How many random instances each cell has.
          default: 20
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        tolerance:
          $ref: '#/components/schemas/tolerance.Value'
          description: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0.
          default: 0.0001
        matrix:
          type: string
          enum:
          - gaussian
          - rademacher
          - orthogonal
          - dct
          - fourier
          - coupled
          - coupled-dct
          description: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT.
          default: gaussian
        algorithm:
          type: string
          enum:
          - basis-pursuit
          - lasso
          - iterative-thresholding
          - amp
          - mean-field
          - belief-propagation
          - bayes-amp
          - bayes-vamp
          description: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise.
          default: basis-pursuit
        blocks:
          $ref: '#/components/schemas/blocks.Value'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
        window:
          $ref: '#/components/schemas/window.Value'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
        strength:
          $ref: '#/components/schemas/strength.Value'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
        alpha_seed:
          $ref: '#/components/schemas/alpha_seed.Value'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
        iteration:
          $ref: '#/components/schemas/sensing-experiment.iteration.Value'
          description: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end.
      additionalProperties: false
      examples:
      - model: sensing-experiment
        alpha: 0.5
        rho: 0.2
        n: 100
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    sensing-threshold.PointRequest:
      type: object
      description: The α at which an algorithm recovers half of the random instances of sensing-experiment, from a normal law fitted to trials near it.
      properties:
        model:
          const: sensing-threshold
          default: sensing-threshold
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/sensing-threshold.k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          $ref: '#/components/schemas/lambda.Value'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the signal's length.
          default: 200
        trials:
          $ref: '#/components/schemas/trials.Value'
          description: How many random instances each cell has, over all the α that it tries.
          default: 200
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        tolerance:
          $ref: '#/components/schemas/tolerance.Value'
          description: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0.
          default: 0.0001
        matrix:
          type: string
          enum:
          - gaussian
          - rademacher
          - orthogonal
          - dct
          - fourier
          - coupled
          - coupled-dct
          description: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT.
          default: gaussian
        algorithm:
          type: string
          enum:
          - basis-pursuit
          - lasso
          - iterative-thresholding
          - amp
          - mean-field
          - belief-propagation
          - bayes-amp
          - bayes-vamp
          description: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise.
          default: basis-pursuit
        blocks:
          $ref: '#/components/schemas/blocks.Value'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
        window:
          $ref: '#/components/schemas/window.Value'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
        strength:
          $ref: '#/components/schemas/strength.Value'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
        alpha_seed:
          $ref: '#/components/schemas/alpha_seed.Value'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
        iteration:
          $ref: '#/components/schemas/sensing-experiment.iteration.Value'
          description: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end.
      additionalProperties: false
      examples:
      - model: sensing-threshold
        rho: 0.2
        n: 50
      required:
      - model
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    regression.PointRequest:
      type: object
      description: The minimiser of Σ loss(y − Ax) + Σ penalty(x) as N → ∞, where y = Ax₀ + w, A has independent N(0, 1/N) entries, and w is normal noise with outliers.
      properties:
        model:
          const: regression
          default: regression
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        outliers:
          $ref: '#/components/schemas/outliers.Value'
          description: The fraction of observations whose noise has the variance outlier_noise, in place of noise.
          default: 0.0
        outlier_noise:
          $ref: '#/components/schemas/outlier_noise.Value'
          description: The variance of an outlier's noise. It is needed if there are any.
        lambda:
          $ref: '#/components/schemas/lambda.Value'
          description: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error.
        huber_delta:
          $ref: '#/components/schemas/huber_delta.Value'
          description: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345.
        l1_ratio:
          $ref: '#/components/schemas/l1_ratio.Value'
          description: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5.
        power:
          $ref: '#/components/schemas/power.Value'
          description: For lp, the p of λ|x|ᵖ. Left out, it is 1.5.
        concavity:
          $ref: '#/components/schemas/concavity.Value'
          description: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp.
        loss:
          type: string
          enum:
          - squared
          - huber
          - absolute
          description: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it.
          default: squared
        penalty:
          type: string
          enum:
          - l1
          - none
          - ridge
          - elastic-net
          - lp
          - scad
          - mcp
          description: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex.
          default: l1
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: regression
        alpha: 2
        rho: 0.3
        noise: 0.1
        outliers: 0.2
        outlier_noise: 10
        loss: huber
        huber_delta: 0.5
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    regression-experiment.PointRequest:
      type: object
      description: Minimises Σ loss(y − Ax) + Σ penalty(x) on random instances of y = Ax₀ + w, with round(αn) rows, round(ρn) non-zeros and an exact share of outliers.
      properties:
        model:
          const: regression-experiment
          default: regression-experiment
        alpha:
          $ref: '#/components/schemas/alpha.Value'
          description: α = M/N, the measurements per unknown.
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          $ref: '#/components/schemas/k_over_m.Value'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        outliers:
          $ref: '#/components/schemas/outliers.Value'
          description: The fraction of observations whose noise has the variance outlier_noise, in place of noise.
          default: 0.0
        outlier_noise:
          $ref: '#/components/schemas/outlier_noise.Value'
          description: The variance of an outlier's noise. It is needed if there are any.
        lambda:
          $ref: '#/components/schemas/lambda.Value'
          description: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error.
        huber_delta:
          $ref: '#/components/schemas/huber_delta.Value'
          description: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345.
        l1_ratio:
          $ref: '#/components/schemas/l1_ratio.Value'
          description: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5.
        power:
          $ref: '#/components/schemas/power.Value'
          description: For lp, the p of λ|x|ᵖ. Left out, it is 1.5.
        concavity:
          $ref: '#/components/schemas/concavity.Value'
          description: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp.
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the signal's length.
          default: 200
        trials:
          $ref: '#/components/schemas/trials.Value'
          description: How many random instances each cell has.
          default: 20
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        loss:
          type: string
          enum:
          - squared
          - huber
          - absolute
          description: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it.
          default: squared
        penalty:
          type: string
          enum:
          - l1
          - none
          - ridge
          - elastic-net
          - lp
          - scad
          - mcp
          description: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex.
          default: l1
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: regression-experiment
        alpha: 2
        rho: 0.3
        noise: 0.1
        outliers: 0.2
        outlier_noise: 10
        loss: huber
        huber_delta: 0.5
        n: 50
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    low-rank.PointRequest:
      type: object
      description: 'How well x₀ can be estimated from Y = x₀x₀ᵀ/√N + √Δ·W, where W is symmetric and standard normal: fixed points of m = E x₀² − mmse(Δ/m).'
      properties:
        model:
          const: low-rank
          default: low-rank
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank
        rho: 0.1
        noise: 0.012
      required:
      - model
      - rho
      - noise
    low-rank-threshold.PointRequest:
      type: object
      description: The noise levels at which the model low-rank changes, from the curve Δ(v) = v(E x₀² − mmse(v)). They are undefined if it has no transition.
      properties:
        model:
          const: low-rank-threshold
          default: low-rank-threshold
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank-threshold
        rho: 0.1
      required:
      - model
      - rho
    survey.PointRequest:
      type: object
      description: Where approximate survey propagation ends on Y = x₀x₀ᵀ/√N + √Δ·W, if the non-zeros of x₀ are ±1 and it assumes the noise Δₐ, and whether it converges there.
      properties:
        model:
          const: survey
          default: survey
        rho:
          $ref: '#/components/schemas/survey.rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          $ref: '#/components/schemas/survey.noise.Value'
          description: Δ, the variance of the noise in each observation.
        assumed_noise:
          $ref: '#/components/schemas/assumed_noise.Value'
          description: Δₐ, the noise variance that the solver assumes.
        parisi:
          $ref: '#/components/schemas/parisi.Value'
          description: 'Parisi''s parameter s: a state counts by its likelihood to this power. 1 gives AMP.'
          default: 0.1
      additionalProperties: false
      examples:
      - model: survey
        rho: 1
        noise: 0.5
        assumed_noise: 0.1
      required:
      - model
      - rho
      - noise
      - assumed_noise
    low-rank-experiment.PointRequest:
      type: object
      description: Estimates x₀ from random instances of Y = x₀x₀ᵀ/√N + √Δ·W, where x₀ has exactly round(ρn) non-zeros.
      properties:
        model:
          const: low-rank-experiment
          default: low-rank-experiment
        rho:
          $ref: '#/components/schemas/rho.Value'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          $ref: '#/components/schemas/noise.Value'
          description: Δ, the variance of the noise in each observation.
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the signal's length.
          default: 1000
        trials:
          $ref: '#/components/schemas/trials.Value'
          description: How many random instances each cell has.
          default: 10
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        algorithm:
          type: string
          enum:
          - amp
          - pca
          - survey-propagation
          description: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes the leading eigenvector.
          default: amp
        assumed_noise:
          $ref: '#/components/schemas/assumed_noise.Value'
          description: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it is the true one.
        parisi:
          $ref: '#/components/schemas/parisi.Value'
          description: 'For survey-propagation, Parisi''s parameter s: a state counts by its likelihood to this power. Left out, it is 0.1.'
        signal:
          $ref: '#/components/schemas/Signal'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation or assumed_noise it is rademacher.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank-experiment
        rho: 0.2
        noise: 0.01
        n: 400
      required:
      - model
      - rho
      - noise
    block-model.PointRequest:
      type: object
      description: Whether equal groups can be found in a sparse random graph, whose edges have the chance c_in/N within a group and c_out/N across, and how well belief propagation finds them as N → ∞.
      properties:
        model:
          const: block-model
          default: block-model
        degree:
          $ref: '#/components/schemas/degree.Value'
          description: c, the mean number of a node's edges.
        epsilon:
          $ref: '#/components/schemas/epsilon.Value'
          description: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves.
        groups:
          $ref: '#/components/schemas/groups.Value'
          description: q, how many equal groups there are.
          default: 2
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
      additionalProperties: false
      examples:
      - model: block-model
        degree: 3
        epsilon: 0.15
      required:
      - model
      - degree
      - epsilon
    block-model-experiment.PointRequest:
      type: object
      description: Runs an algorithm of /communities on random graphs from the model block-model.
      properties:
        model:
          const: block-model-experiment
          default: block-model-experiment
        degree:
          $ref: '#/components/schemas/degree.Value'
          description: c, the mean number of a node's edges.
        epsilon:
          $ref: '#/components/schemas/epsilon.Value'
          description: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves.
        groups:
          $ref: '#/components/schemas/groups.Value'
          description: q, how many equal groups there are.
          default: 2
        n:
          $ref: '#/components/schemas/n.Value'
          description: N, the number of nodes.
          default: 10000
        trials:
          $ref: '#/components/schemas/trials.Value'
          description: How many random instances each cell has.
          default: 5
        seed:
          $ref: '#/components/schemas/seed.Value'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        algorithm:
          type: string
          enum:
          - belief-propagation
          - bethe-hessian
          - modularity
          - annealing
          - greedy
          - girvan-newman
          - laplacian
          - auto
          - mixture
          description: belief-propagation is told the model, and the others that take it the number of groups.
          default: belief-propagation
      additionalProperties: false
      examples:
      - model: block-model-experiment
        degree: 3
        epsilon: 0.15
        n: 5000
      required:
      - model
      - degree
      - epsilon
    spin-glass.PointRequest:
      type: object
      description: The replica-symmetric solution for spins σ = ±1 with the weight exp[(ΣJσσ′ + HΣσ)/T] and random couplings J.
      properties:
        model:
          const: spin-glass
          default: spin-glass
        temperature:
          $ref: '#/components/schemas/temperature.Value'
          description: T, in units of the couplings.
        external_field:
          $ref: '#/components/schemas/external_field.Value'
          description: H, the same on every spin.
          default: 0.0
        degree:
          $ref: '#/components/schemas/spin-glass.degree.Value'
          description: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N.
      additionalProperties: false
      examples:
      - model: spin-glass
        temperature: 0.8
        external_field: 0.3
        degree: 3
      required:
      - model
      - temperature
    spin-glass-threshold.PointRequest:
      type: object
      description: 'The de Almeida–Thouless line of the model spin-glass: the temperature at which its stability is 1.'
      properties:
        model:
          const: spin-glass-threshold
          default: spin-glass-threshold
        external_field:
          $ref: '#/components/schemas/external_field.Value'
          description: H, the same on every spin.
          default: 0.0
        degree:
          $ref: '#/components/schemas/spin-glass.degree.Value'
          description: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N.
      additionalProperties: false
      examples:
      - model: spin-glass-threshold
        external_field: 0.3
        degree: 3
      required:
      - model
    GridRequest:
      oneOf:
      - $ref: '#/components/schemas/l1.GridRequest'
      - $ref: '#/components/schemas/l1-threshold.GridRequest'
      - $ref: '#/components/schemas/l1-finite.GridRequest'
      - $ref: '#/components/schemas/lasso.GridRequest'
      - $ref: '#/components/schemas/bayes.GridRequest'
      - $ref: '#/components/schemas/bayes-threshold.GridRequest'
      - $ref: '#/components/schemas/bayes-potential.GridRequest'
      - $ref: '#/components/schemas/state-evolution.GridRequest'
      - $ref: '#/components/schemas/coupling.GridRequest'
      - $ref: '#/components/schemas/coupling-threshold.GridRequest'
      - $ref: '#/components/schemas/sensing-experiment.GridRequest'
      - $ref: '#/components/schemas/sensing-threshold.GridRequest'
      - $ref: '#/components/schemas/regression.GridRequest'
      - $ref: '#/components/schemas/regression-experiment.GridRequest'
      - $ref: '#/components/schemas/low-rank.GridRequest'
      - $ref: '#/components/schemas/low-rank-threshold.GridRequest'
      - $ref: '#/components/schemas/survey.GridRequest'
      - $ref: '#/components/schemas/low-rank-experiment.GridRequest'
      - $ref: '#/components/schemas/block-model.GridRequest'
      - $ref: '#/components/schemas/block-model-experiment.GridRequest'
      - $ref: '#/components/schemas/spin-glass.GridRequest'
      - $ref: '#/components/schemas/spin-glass-threshold.GridRequest'
    l1.GridRequest:
      type: object
      description: The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.
      properties:
        model:
          const: l1
          default: l1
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
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: l1
        alpha: 0:1:50
        rho: 0:1:50
      required:
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    l1-threshold.GridRequest:
      type: object
      description: 'The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ + s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal. A complex signal has α = ρ(1−κ²) + (1−ρ)exp(−κ²) with 2ρκ = (1−ρ)√π·erfc κ.'
      properties:
        model:
          const: l1-threshold
          default: l1-threshold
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
          $ref: '#/components/schemas/Flag'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
        complex:
          $ref: '#/components/schemas/Flag'
          description: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count complex entries.
          default: false
      additionalProperties: false
      examples:
      - model: l1-threshold
        rho: 0:1:101
      required:
      - model
      allOf:
      - oneOf:
        - required:
          - alpha
        - required:
          - rho
    l1-finite.GridRequest:
      type: object
      description: The exact chance that minimising ‖x‖₁ subject to y = Ax recovers a given signal of length n with k non-zeros, from noiseless measurements by a Gaussian matrix.
      properties:
        model:
          const: l1-finite
          default: l1-finite
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the signal's length.
        k:
          anyOf:
          - $ref: '#/components/schemas/k.Value'
          - $ref: '#/components/schemas/k.Axis'
          description: K, how many of its entries are not zero.
        measurements:
          anyOf:
          - $ref: '#/components/schemas/measurements.Value'
          - $ref: '#/components/schemas/measurements.Axis'
          description: M, for success_probability.
        confidence:
          anyOf:
          - $ref: '#/components/schemas/confidence.Value'
          - $ref: '#/components/schemas/confidence.Axis'
          description: The chance of success that measurements_needed must reach.
          default: 0.99
        nonnegative:
          $ref: '#/components/schemas/Flag'
          description: Whether the signal is known to be non-negative, and the solver is told so.
          default: false
      additionalProperties: false
      examples:
      - model: l1-finite
        n: 1000
        k: 50
        measurements: 150:260:111
      required:
      - model
      - n
      - k
    lasso.GridRequest:
      type: object
      description: The minimiser of ½‖y − Ax‖² + λ‖x‖₁ as N → ∞, where y = Ax₀ + w, A has independent N(0, 1/N) entries or orthonormal rows, and w has variance Δ.
      properties:
        model:
          const: lasso
          default: lasso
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          anyOf:
          - $ref: '#/components/schemas/lambda.Value'
          - $ref: '#/components/schemas/lambda.Axis'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        matrix:
          anyOf:
          - type: string
            enum:
            - gaussian
            - orthogonal
          - type: array
            items:
              type: string
              enum:
              - gaussian
              - orthogonal
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1.
          default: gaussian
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: lasso
        alpha: 0.5
        rho: 0.1
        noise: 0.001,0.01,0.1
        lambda: 1e-3:10:81:log
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    bayes.GridRequest:
      type: object
      description: 'The least error of any estimator of x₀ from y = Ax₀ + w, and the error at which message passing stops: for a Gaussian matrix, fixed points of E = mmse((Δ + E)/α).'
      properties:
        model:
          const: bayes
          default: bayes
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        matrix:
          anyOf:
          - type: string
            enum:
            - gaussian
            - orthogonal
          - type: array
            items:
              type: string
              enum:
              - gaussian
              - orthogonal
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need alpha ≤ 1.
          default: gaussian
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes
        alpha: 0:1:50
        rho: 0:1:50
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    bayes-threshold.GridRequest:
      type: object
      description: The two values of α that bound the hard phase of Bayes-optimal compressed sensing, from the curve α(v) = (Δ + mmse(v))/v.
      properties:
        model:
          const: bayes-threshold
          default: bayes-threshold
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes-threshold
        rho: 0:1:101
      required:
      - model
      - rho
    bayes-potential.GridRequest:
      type: object
      description: The replica potential I((Δ+E)/α) + (α/2)[ln(Δ+E) + Δ/(Δ+E)], whose local minima in E are the stable fixed points of the model bayes.
      properties:
        model:
          const: bayes-potential
          default: bayes-potential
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        mse:
          anyOf:
          - $ref: '#/components/schemas/mse.Value'
          - $ref: '#/components/schemas/mse.Axis'
          description: E, a trial error per entry.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: bayes-potential
        alpha: 0.45,0.5,0.55,0.6
        rho: 0.4
        noise: 1e-6
        mse: 1e-7:0.4:200:log
      required:
      - model
      - alpha
      - mse
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    state-evolution.GridRequest:
      type: object
      description: The error of approximate message passing on y = Ax₀ + w as N → ∞, by iterating E ← error of the denoiser at the effective noise (Δ + E)/α.
      properties:
        model:
          const: state-evolution
          default: state-evolution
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        iteration:
          anyOf:
          - $ref: '#/components/schemas/iteration.Value'
          - $ref: '#/components/schemas/iteration.Axis'
          description: How many iterations have run; 0 is the start.
        algorithm:
          anyOf:
          - type: string
            enum:
            - amp
            - bayes-amp
          - type: array
            items:
              type: string
              enum:
              - amp
              - bayes-amp
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the prior's.
          default: amp
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: state-evolution
        alpha: 0.5
        rho: 0.1,0.15,0.2,0.25
        iteration: 0:60:61
      required:
      - model
      - alpha
      - iteration
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    coupling.GridRequest:
      type: object
      description: 'The error of Bayesian message passing on y = Ax₀ + w, if A is spatially coupled: its first block of rows is enough for the first block of x₀, and each solved block helps the next.'
      properties:
        model:
          const: coupling
          default: coupling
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        blocks:
          anyOf:
          - $ref: '#/components/schemas/blocks.Value'
          - $ref: '#/components/schemas/blocks.Axis'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
          default: 4
        window:
          anyOf:
          - $ref: '#/components/schemas/window.Value'
          - $ref: '#/components/schemas/window.Axis'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
          default: 2
        strength:
          anyOf:
          - $ref: '#/components/schemas/strength.Value'
          - $ref: '#/components/schemas/strength.Axis'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
          default: 0.003
        alpha_seed:
          anyOf:
          - $ref: '#/components/schemas/alpha_seed.Value'
          - $ref: '#/components/schemas/alpha_seed.Axis'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        iteration:
          anyOf:
          - $ref: '#/components/schemas/iteration.Value'
          - $ref: '#/components/schemas/iteration.Axis'
          description: How many iterations have run; 0 is the start. Left out, they run to their end.
        block:
          anyOf:
          - $ref: '#/components/schemas/block.Value'
          - $ref: '#/components/schemas/block.Axis'
          description: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of all.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: coupling
        alpha: 0.46
        rho: 0.4
        blocks: 8
        window: 3
        strength: 0.03
        iteration: 0:300:101
        block: 1:8:8
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    coupling-threshold.GridRequest:
      type: object
      description: 'The α from which message passing on a spatially coupled matrix is optimal: the last at which the error of the model coupling jumps.'
      properties:
        model:
          const: coupling-threshold
          default: coupling-threshold
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        blocks:
          anyOf:
          - $ref: '#/components/schemas/blocks.Value'
          - $ref: '#/components/schemas/blocks.Axis'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
          default: 4
        window:
          anyOf:
          - $ref: '#/components/schemas/window.Value'
          - $ref: '#/components/schemas/window.Axis'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
          default: 2
        strength:
          anyOf:
          - $ref: '#/components/schemas/strength.Value'
          - $ref: '#/components/schemas/strength.Axis'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
          default: 0.003
        alpha_seed:
          anyOf:
          - $ref: '#/components/schemas/alpha_seed.Value'
          - $ref: '#/components/schemas/alpha_seed.Axis'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: coupling-threshold
        rho: 0.05:0.95:19
      required:
      - model
      - rho
    sensing-experiment.GridRequest:
      type: object
      description: Runs an algorithm on random instances of y = Ax₀ + w, with M = round(αn) measurements and exactly K = round(ρn) non-zeros.
      properties:
        model:
          const: sensing-experiment
          default: sensing-experiment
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          anyOf:
          - $ref: '#/components/schemas/lambda.Value'
          - $ref: '#/components/schemas/lambda.Axis'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the signal's length.
          default: 200
        trials:
          anyOf:
          - $ref: '#/components/schemas/trials.Value'
          - $ref: '#/components/schemas/trials.Axis'
          description: How many random instances each cell has.
          default: 20
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        tolerance:
          anyOf:
          - $ref: '#/components/schemas/tolerance.Value'
          - $ref: '#/components/schemas/tolerance.Axis'
          description: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0.
          default: 0.0001
        matrix:
          anyOf:
          - type: string
            enum:
            - gaussian
            - rademacher
            - orthogonal
            - dct
            - fourier
            - coupled
            - coupled-dct
          - type: array
            items:
              type: string
              enum:
              - gaussian
              - rademacher
              - orthogonal
              - dct
              - fourier
              - coupled
              - coupled-dct
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT.
          default: gaussian
        algorithm:
          anyOf:
          - type: string
            enum:
            - basis-pursuit
            - lasso
            - iterative-thresholding
            - amp
            - mean-field
            - belief-propagation
            - bayes-amp
            - bayes-vamp
          - type: array
            items:
              type: string
              enum:
              - basis-pursuit
              - lasso
              - iterative-thresholding
              - amp
              - mean-field
              - belief-propagation
              - bayes-amp
              - bayes-vamp
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise.
          default: basis-pursuit
        blocks:
          anyOf:
          - $ref: '#/components/schemas/blocks.Value'
          - $ref: '#/components/schemas/blocks.Axis'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
        window:
          anyOf:
          - $ref: '#/components/schemas/window.Value'
          - $ref: '#/components/schemas/window.Axis'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
        strength:
          anyOf:
          - $ref: '#/components/schemas/strength.Value'
          - $ref: '#/components/schemas/strength.Axis'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
        alpha_seed:
          anyOf:
          - $ref: '#/components/schemas/alpha_seed.Value'
          - $ref: '#/components/schemas/alpha_seed.Axis'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
        iteration:
          anyOf:
          - $ref: '#/components/schemas/sensing-experiment.iteration.Value'
          - $ref: '#/components/schemas/sensing-experiment.iteration.Axis'
          description: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end.
      additionalProperties: false
      examples:
      - model: sensing-experiment
        alpha: 0.3:0.7:9
        rho: 0.2
        n: 50
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    sensing-threshold.GridRequest:
      type: object
      description: The α at which an algorithm recovers half of the random instances of sensing-experiment, from a normal law fitted to trials near it.
      properties:
        model:
          const: sensing-threshold
          default: sensing-threshold
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        k_over_m:
          anyOf:
          - $ref: '#/components/schemas/sensing-threshold.k_over_m.Value'
          - $ref: '#/components/schemas/sensing-threshold.k_over_m.Axis'
          description: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots.
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        lambda:
          anyOf:
          - $ref: '#/components/schemas/lambda.Value'
          - $ref: '#/components/schemas/lambda.Axis'
          description: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the signal's length.
          default: 200
        trials:
          anyOf:
          - $ref: '#/components/schemas/trials.Value'
          - $ref: '#/components/schemas/trials.Axis'
          description: How many random instances each cell has, over all the α that it tries.
          default: 200
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        tolerance:
          anyOf:
          - $ref: '#/components/schemas/tolerance.Value'
          - $ref: '#/components/schemas/tolerance.Axis'
          description: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0.
          default: 0.0001
        matrix:
          anyOf:
          - type: string
            enum:
            - gaussian
            - rademacher
            - orthogonal
            - dct
            - fourier
            - coupled
            - coupled-dct
          - type: array
            items:
              type: string
              enum:
              - gaussian
              - rademacher
              - orthogonal
              - dct
              - fourier
              - coupled
              - coupled-dct
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of the DCT.
          default: gaussian
        algorithm:
          anyOf:
          - type: string
            enum:
            - basis-pursuit
            - lasso
            - iterative-thresholding
            - amp
            - mean-field
            - belief-propagation
            - bayes-amp
            - bayes-vamp
          - type: array
            items:
              type: string
              enum:
              - basis-pursuit
              - lasso
              - iterative-thresholding
              - amp
              - mean-field
              - belief-propagation
              - bayes-amp
              - bayes-vamp
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones are told ρ, the signal and the noise.
          default: basis-pursuit
        blocks:
          anyOf:
          - $ref: '#/components/schemas/blocks.Value'
          - $ref: '#/components/schemas/blocks.Axis'
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
        window:
          anyOf:
          - $ref: '#/components/schemas/window.Value'
          - $ref: '#/components/schemas/window.Axis'
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
        strength:
          anyOf:
          - $ref: '#/components/schemas/strength.Value'
          - $ref: '#/components/schemas/strength.Axis'
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
        alpha_seed:
          anyOf:
          - $ref: '#/components/schemas/alpha_seed.Value'
          - $ref: '#/components/schemas/alpha_seed.Axis'
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
        iteration:
          anyOf:
          - $ref: '#/components/schemas/sensing-experiment.iteration.Value'
          - $ref: '#/components/schemas/sensing-experiment.iteration.Axis'
          description: Judges the estimate after this many iterations, where 0 is the start. Left out, the algorithm runs to its end.
      additionalProperties: false
      examples:
      - model: sensing-threshold
        rho: 0.1:0.5:5
        n: 50
        trials: 100
      required:
      - model
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    regression.GridRequest:
      type: object
      description: The minimiser of Σ loss(y − Ax) + Σ penalty(x) as N → ∞, where y = Ax₀ + w, A has independent N(0, 1/N) entries, and w is normal noise with outliers.
      properties:
        model:
          const: regression
          default: regression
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        outliers:
          anyOf:
          - $ref: '#/components/schemas/outliers.Value'
          - $ref: '#/components/schemas/outliers.Axis'
          description: The fraction of observations whose noise has the variance outlier_noise, in place of noise.
          default: 0.0
        outlier_noise:
          anyOf:
          - $ref: '#/components/schemas/outlier_noise.Value'
          - $ref: '#/components/schemas/outlier_noise.Axis'
          description: The variance of an outlier's noise. It is needed if there are any.
        lambda:
          anyOf:
          - $ref: '#/components/schemas/lambda.Value'
          - $ref: '#/components/schemas/lambda.Axis'
          description: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error.
        huber_delta:
          anyOf:
          - $ref: '#/components/schemas/huber_delta.Value'
          - $ref: '#/components/schemas/huber_delta.Axis'
          description: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345.
        l1_ratio:
          anyOf:
          - $ref: '#/components/schemas/l1_ratio.Value'
          - $ref: '#/components/schemas/l1_ratio.Axis'
          description: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5.
        power:
          anyOf:
          - $ref: '#/components/schemas/power.Value'
          - $ref: '#/components/schemas/power.Axis'
          description: For lp, the p of λ|x|ᵖ. Left out, it is 1.5.
        concavity:
          anyOf:
          - $ref: '#/components/schemas/concavity.Value'
          - $ref: '#/components/schemas/concavity.Axis'
          description: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp.
        loss:
          anyOf:
          - type: string
            enum:
            - squared
            - huber
            - absolute
          - type: array
            items:
              type: string
              enum:
              - squared
              - huber
              - absolute
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it.
          default: squared
        penalty:
          anyOf:
          - type: string
            enum:
            - l1
            - none
            - ridge
            - elastic-net
            - lp
            - scad
            - mcp
          - type: array
            items:
              type: string
              enum:
              - l1
              - none
              - ridge
              - elastic-net
              - lp
              - scad
              - mcp
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex.
          default: l1
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: regression
        alpha: 2
        rho: 0.3
        noise: 0.1
        outliers: 0,0.1,0.2
        outlier_noise: 10
        lambda: 0.01:10:61:log
        loss: huber
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    regression-experiment.GridRequest:
      type: object
      description: Minimises Σ loss(y − Ax) + Σ penalty(x) on random instances of y = Ax₀ + w, with round(αn) rows, round(ρn) non-zeros and an exact share of outliers.
      properties:
        model:
          const: regression-experiment
          default: regression-experiment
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
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
          default: 0.0
        outliers:
          anyOf:
          - $ref: '#/components/schemas/outliers.Value'
          - $ref: '#/components/schemas/outliers.Axis'
          description: The fraction of observations whose noise has the variance outlier_noise, in place of noise.
          default: 0.0
        outlier_noise:
          anyOf:
          - $ref: '#/components/schemas/outlier_noise.Value'
          - $ref: '#/components/schemas/outlier_noise.Axis'
          description: The variance of an outlier's noise. It is needed if there are any.
        lambda:
          anyOf:
          - $ref: '#/components/schemas/lambda.Value'
          - $ref: '#/components/schemas/lambda.Axis'
          description: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left out, it is the stable one with least error.
        huber_delta:
          anyOf:
          - $ref: '#/components/schemas/huber_delta.Value'
          - $ref: '#/components/schemas/huber_delta.Axis'
          description: For huber, the residual at which the loss turns linear, in the units of y. Left out, it is 1.345.
        l1_ratio:
          anyOf:
          - $ref: '#/components/schemas/l1_ratio.Value'
          - $ref: '#/components/schemas/l1_ratio.Axis'
          description: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5.
        power:
          anyOf:
          - $ref: '#/components/schemas/power.Value'
          - $ref: '#/components/schemas/power.Axis'
          description: For lp, the p of λ|x|ᵖ. Left out, it is 1.5.
        concavity:
          anyOf:
          - $ref: '#/components/schemas/concavity.Value'
          - $ref: '#/components/schemas/concavity.Axis'
          description: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp.
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the signal's length.
          default: 200
        trials:
          anyOf:
          - $ref: '#/components/schemas/trials.Value'
          - $ref: '#/components/schemas/trials.Axis'
          description: How many random instances each cell has.
          default: 20
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        loss:
          anyOf:
          - type: string
            enum:
            - squared
            - huber
            - absolute
          - type: array
            items:
              type: string
              enum:
              - squared
              - huber
              - absolute
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it.
          default: squared
        penalty:
          anyOf:
          - type: string
            enum:
            - l1
            - none
            - ridge
            - elastic-net
            - lp
            - scad
            - mcp
          - type: array
            items:
              type: string
              enum:
              - l1
              - none
              - ridge
              - elastic-net
              - lp
              - scad
              - mcp
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex.
          default: l1
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: regression-experiment
        alpha: 2
        rho: 0.3
        noise: 0.1
        outliers: 0.1
        outlier_noise: 10
        lambda: 0.1:3:5:log
        loss: huber
        n: 50
        trials: 10
      required:
      - model
      - alpha
      allOf:
      - oneOf:
        - required:
          - rho
        - required:
          - k_over_m
    low-rank.GridRequest:
      type: object
      description: 'How well x₀ can be estimated from Y = x₀x₀ᵀ/√N + √Δ·W, where W is symmetric and standard normal: fixed points of m = E x₀² − mmse(Δ/m).'
      properties:
        model:
          const: low-rank
          default: low-rank
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank
        rho: 0.01:0.3:50
        noise: 1e-4:0.1:50:log
      required:
      - model
      - rho
      - noise
    low-rank-threshold.GridRequest:
      type: object
      description: The noise levels at which the model low-rank changes, from the curve Δ(v) = v(E x₀² − mmse(v)). They are undefined if it has no transition.
      properties:
        model:
          const: low-rank-threshold
          default: low-rank-threshold
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point masses.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank-threshold
        rho: 0.01:0.3:59
      required:
      - model
      - rho
    survey.GridRequest:
      type: object
      description: Where approximate survey propagation ends on Y = x₀x₀ᵀ/√N + √Δ·W, if the non-zeros of x₀ are ±1 and it assumes the noise Δₐ, and whether it converges there.
      properties:
        model:
          const: survey
          default: survey
        rho:
          anyOf:
          - $ref: '#/components/schemas/survey.rho.Value'
          - $ref: '#/components/schemas/survey.rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          anyOf:
          - $ref: '#/components/schemas/survey.noise.Value'
          - $ref: '#/components/schemas/survey.noise.Axis'
          description: Δ, the variance of the noise in each observation.
        assumed_noise:
          anyOf:
          - $ref: '#/components/schemas/assumed_noise.Value'
          - $ref: '#/components/schemas/assumed_noise.Axis'
          description: Δₐ, the noise variance that the solver assumes.
        parisi:
          anyOf:
          - $ref: '#/components/schemas/parisi.Value'
          - $ref: '#/components/schemas/parisi.Axis'
          description: 'Parisi''s parameter s: a state counts by its likelihood to this power. 1 gives AMP.'
          default: 0.1
      additionalProperties: false
      examples:
      - model: survey
        rho: 1
        noise: 0.5
        assumed_noise: 0.1:0.9:5
        parisi: 0.1,1
      required:
      - model
      - rho
      - noise
      - assumed_noise
    low-rank-experiment.GridRequest:
      type: object
      description: Estimates x₀ from random instances of Y = x₀x₀ᵀ/√N + √Δ·W, where x₀ has exactly round(ρn) non-zeros.
      properties:
        model:
          const: low-rank-experiment
          default: low-rank-experiment
        rho:
          anyOf:
          - $ref: '#/components/schemas/rho.Value'
          - $ref: '#/components/schemas/rho.Axis'
          description: ρ = K/N, the fraction of the signal's entries that are not zero.
        noise:
          anyOf:
          - $ref: '#/components/schemas/noise.Value'
          - $ref: '#/components/schemas/noise.Axis'
          description: Δ, the variance of the noise in each observation.
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the signal's length.
          default: 1000
        trials:
          anyOf:
          - $ref: '#/components/schemas/trials.Value'
          - $ref: '#/components/schemas/trials.Axis'
          description: How many random instances each cell has.
          default: 10
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        algorithm:
          anyOf:
          - type: string
            enum:
            - amp
            - pca
            - survey-propagation
          - type: array
            items:
              type: string
              enum:
              - amp
              - pca
              - survey-propagation
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes the leading eigenvector.
          default: amp
        assumed_noise:
          anyOf:
          - $ref: '#/components/schemas/assumed_noise.Value'
          - $ref: '#/components/schemas/assumed_noise.Axis'
          description: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it is the true one.
        parisi:
          anyOf:
          - $ref: '#/components/schemas/parisi.Value'
          - $ref: '#/components/schemas/parisi.Axis'
          description: 'For survey-propagation, Parisi''s parameter s: a state counts by its likelihood to this power. Left out, it is 0.1.'
        signal:
          anyOf:
          - $ref: '#/components/schemas/Signal'
          - type: array
            items:
              $ref: '#/components/schemas/NamedSignal'
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: 'The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation or assumed_noise it is rademacher.'
          default: gaussian
      additionalProperties: false
      examples:
      - model: low-rank-experiment
        rho: 0.2
        noise: 0.005:0.06:6
        n: 300
      required:
      - model
      - rho
      - noise
    block-model.GridRequest:
      type: object
      description: Whether equal groups can be found in a sparse random graph, whose edges have the chance c_in/N within a group and c_out/N across, and how well belief propagation finds them as N → ∞.
      properties:
        model:
          const: block-model
          default: block-model
        degree:
          anyOf:
          - $ref: '#/components/schemas/degree.Value'
          - $ref: '#/components/schemas/degree.Axis'
          description: c, the mean number of a node's edges.
        epsilon:
          anyOf:
          - $ref: '#/components/schemas/epsilon.Value'
          - $ref: '#/components/schemas/epsilon.Axis'
          description: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves.
        groups:
          anyOf:
          - $ref: '#/components/schemas/groups.Value'
          - $ref: '#/components/schemas/groups.Axis'
          description: q, how many equal groups there are.
          default: 2
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
      additionalProperties: false
      examples:
      - model: block-model
        degree: 3
        epsilon: 0:0.4:11
      required:
      - model
      - degree
      - epsilon
    block-model-experiment.GridRequest:
      type: object
      description: Runs an algorithm of /communities on random graphs from the model block-model.
      properties:
        model:
          const: block-model-experiment
          default: block-model-experiment
        degree:
          anyOf:
          - $ref: '#/components/schemas/degree.Value'
          - $ref: '#/components/schemas/degree.Axis'
          description: c, the mean number of a node's edges.
        epsilon:
          anyOf:
          - $ref: '#/components/schemas/epsilon.Value'
          - $ref: '#/components/schemas/epsilon.Axis'
          description: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves.
        groups:
          anyOf:
          - $ref: '#/components/schemas/groups.Value'
          - $ref: '#/components/schemas/groups.Axis'
          description: q, how many equal groups there are.
          default: 2
        n:
          anyOf:
          - $ref: '#/components/schemas/n.Value'
          - $ref: '#/components/schemas/n.Axis'
          description: N, the number of nodes.
          default: 10000
        trials:
          anyOf:
          - $ref: '#/components/schemas/trials.Value'
          - $ref: '#/components/schemas/trials.Axis'
          description: How many random instances each cell has.
          default: 5
        seed:
          anyOf:
          - $ref: '#/components/schemas/seed.Value'
          - $ref: '#/components/schemas/seed.Axis'
          description: The same seed gives the same random draws, alone or in any grid, and for every algorithm.
          default: 0
        algorithm:
          anyOf:
          - type: string
            enum:
            - belief-propagation
            - bethe-hessian
            - modularity
            - annealing
            - greedy
            - girvan-newman
            - laplacian
            - auto
            - mixture
          - type: array
            items:
              type: string
              enum:
              - belief-propagation
              - bethe-hessian
              - modularity
              - annealing
              - greedy
              - girvan-newman
              - laplacian
              - auto
              - mixture
            minItems: 1
            uniqueItems: true
          - $ref: '#/components/schemas/NamesText'
          description: belief-propagation is told the model, and the others that take it the number of groups.
          default: belief-propagation
      additionalProperties: false
      examples:
      - model: block-model-experiment
        degree: 3
        epsilon: 0:0.4:5
        n: 2000
      required:
      - model
      - degree
      - epsilon
    spin-glass.GridRequest:
      type: object
      description: The replica-symmetric solution for spins σ = ±1 with the weight exp[(ΣJσσ′ + HΣσ)/T] and random couplings J.
      properties:
        model:
          const: spin-glass
          default: spin-glass
        temperature:
          anyOf:
          - $ref: '#/components/schemas/temperature.Value'
          - $ref: '#/components/schemas/temperature.Axis'
          description: T, in units of the couplings.
        external_field:
          anyOf:
          - $ref: '#/components/schemas/external_field.Value'
          - $ref: '#/components/schemas/external_field.Axis'
          description: H, the same on every spin.
          default: 0.0
        degree:
          anyOf:
          - $ref: '#/components/schemas/spin-glass.degree.Value'
          - $ref: '#/components/schemas/spin-glass.degree.Axis'
          description: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N.
      additionalProperties: false
      examples:
      - model: spin-glass
        temperature: 0.05:1.5:59
        external_field: 0:2:41
      required:
      - model
      - temperature
    spin-glass-threshold.GridRequest:
      type: object
      description: 'The de Almeida–Thouless line of the model spin-glass: the temperature at which its stability is 1.'
      properties:
        model:
          const: spin-glass-threshold
          default: spin-glass-threshold
        external_field:
          anyOf:
          - $ref: '#/components/schemas/external_field.Value'
          - $ref: '#/components/schemas/external_field.Axis'
          description: H, the same on every spin.
          default: 0.0
        degree:
          anyOf:
          - $ref: '#/components/schemas/spin-glass.degree.Value'
          - $ref: '#/components/schemas/spin-glass.degree.Axis'
          description: Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N.
      additionalProperties: false
      examples:
      - model: spin-glass-threshold
        external_field: 0:3:61
      required:
      - model
    PointResult:
      oneOf:
      - $ref: '#/components/schemas/l1.PointResult'
      - $ref: '#/components/schemas/l1-threshold.PointResult'
      - $ref: '#/components/schemas/l1-finite.PointResult'
      - $ref: '#/components/schemas/lasso.PointResult'
      - $ref: '#/components/schemas/bayes.PointResult'
      - $ref: '#/components/schemas/bayes-threshold.PointResult'
      - $ref: '#/components/schemas/bayes-potential.PointResult'
      - $ref: '#/components/schemas/state-evolution.PointResult'
      - $ref: '#/components/schemas/coupling.PointResult'
      - $ref: '#/components/schemas/coupling-threshold.PointResult'
      - $ref: '#/components/schemas/sensing-experiment.PointResult'
      - $ref: '#/components/schemas/sensing-threshold.PointResult'
      - $ref: '#/components/schemas/regression.PointResult'
      - $ref: '#/components/schemas/regression-experiment.PointResult'
      - $ref: '#/components/schemas/low-rank.PointResult'
      - $ref: '#/components/schemas/low-rank-threshold.PointResult'
      - $ref: '#/components/schemas/survey.PointResult'
      - $ref: '#/components/schemas/low-rank-experiment.PointResult'
      - $ref: '#/components/schemas/block-model.PointResult'
      - $ref: '#/components/schemas/block-model-experiment.PointResult'
      - $ref: '#/components/schemas/spin-glass.PointResult'
      - $ref: '#/components/schemas/spin-glass-threshold.PointResult'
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
    l1-finite.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: l1-finite
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - measurements_needed
          - success_probability
          - midpoint
          - width
          - converged
          properties:
            measurements_needed:
              type:
              - integer
              - 'null'
              description: The least M that succeeds with at least the chance confidence.
            success_probability:
              type:
              - number
              - 'null'
              description: The chance of success with measurements, if given.
            midpoint:
              type:
              - number
              - 'null'
              description: nα_c − ½, the centre of the normal law that the transition tends to.
            width:
              type:
              - number
              - 'null'
              description: That law's standard deviation, in measurements.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    lasso.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: lasso
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - mse
          - Q
          - m
          - chi
          - support
          - true_positive_rate
          - false_discovery_rate
          - lambda_used
          - converged
          properties:
            mse:
              type:
              - number
              - 'null'
              description: ‖x̂ − x₀‖²/N. Infinite for a Gaussian matrix at α = 1, with noise and λ = 0.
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
              description: 'The susceptibility: the effective threshold times the support.'
            support:
              type:
              - number
              - 'null'
              description: The fraction of x̂ that is not zero.
            true_positive_rate:
              type:
              - number
              - 'null'
              description: The fraction of x₀'s non-zeros that x̂ has. Undefined at ρ = 0.
            false_discovery_rate:
              type:
              - number
              - 'null'
              description: The fraction of x̂'s non-zeros that x₀ lacks; 0 if x̂ is 0.
            lambda_used:
              type:
              - number
              - 'null'
              description: lambda or, if that was left out, the one with least error.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    bayes.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: bayes
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - phase
          - mse_amp
          - mmse
          - mutual_information
          - converged
          properties:
            phase:
              enum:
              - easy
              - hard
              - impossible
              - crossover
              - null
              description: hard if message passing falls short of the least error; otherwise easy from alpha_amp on, impossible below it, and crossover if noise has removed the transition.
            mse_amp:
              type:
              - number
              - 'null'
              description: The error per entry at which Bayesian message passing stops.
            mmse:
              type:
              - number
              - 'null'
              description: The least error per entry of any estimator.
            mutual_information:
              type:
              - number
              - 'null'
              description: Between x₀ and y, in nats per entry. Without noise it can be infinite.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    bayes-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: bayes-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - alpha_amp
          - alpha_it
          - converged
          properties:
            alpha_amp:
              type:
              - number
              - 'null'
              description: From here on message passing is optimal. Undefined if there is no transition.
            alpha_it:
              type:
              - number
              - 'null'
              description: Here the least error drops. Undefined if there is no transition.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    bayes-potential.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: bayes-potential
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - potential
          - converged
          properties:
            potential:
              type:
              - number
              - 'null'
              description: In nats per entry. Undefined where both noise and mse are 0.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    state-evolution.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: state-evolution
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - mse
          - converged
          properties:
            mse:
              type:
              - number
              - 'null'
              description: ‖x̂ − x₀‖²/N after that many iterations.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    coupling.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: coupling
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - mse
          - alpha_seed_used
          - converged
          properties:
            mse:
              type:
              - number
              - 'null'
              description: The error per entry.
            alpha_seed_used:
              type:
              - number
              - 'null'
              description: alpha_seed, as given or by default.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    coupling-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: coupling-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - alpha_amp
          - alpha_amp_plain
          - alpha_seed_used
          - converged
          properties:
            alpha_amp:
              type:
              - number
              - 'null'
              description: From here on it is optimal, and without noise exact. Undefined if there is no transition, or if the seed never starts one.
            alpha_amp_plain:
              type:
              - number
              - 'null'
              description: The same for a matrix without coupling.
            alpha_seed_used:
              type:
              - number
              - 'null'
              description: alpha_seed, as given or by default.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    sensing-experiment.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: sensing-experiment
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - success_rate
          - success_low
          - success_high
          - unfinished
          - mse
          - mse_stderr
          - mse_predicted
          - measurements
          - nonzeros
          - success_predicted
          - converged
          properties:
            success_rate:
              type:
              - number
              - 'null'
              description: The share of trials that succeeded.
            success_low:
              type:
              - number
              - 'null'
              description: The lower end of its 95% Wilson interval.
            success_high:
              type:
              - number
              - 'null'
              description: The upper end.
            unfinished:
              type:
              - integer
              - 'null'
              description: How many trials' solvers did not converge. They count in the averages, but never as successes.
            mse:
              type:
              - number
              - 'null'
              description: The mean of ‖x̂ − x₀‖²/N over all trials.
            mse_stderr:
              type:
              - number
              - 'null'
              description: Its standard error. Undefined for one trial.
            mse_predicted:
              type:
              - number
              - 'null'
              description: The theory for N → ∞, at M/n and K/n. Undefined where there is none.
            measurements:
              type:
              - integer
              - 'null'
              description: M.
            nonzeros:
              type:
              - integer
              - 'null'
              description: K.
            success_predicted:
              type:
              - number
              - 'null'
              description: For basis pursuit of a real signal without noise, the chance that l1-finite gives.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    sensing-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: sensing-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - alpha_half
          - alpha_low
          - alpha_high
          - width
          - alpha_predicted
          - width_stderr
          - nonzeros
          - unfinished
          - converged
          properties:
            alpha_half:
              type:
              - number
              - 'null'
              description: The α at which half the trials succeed. Undefined if the trials found none up to 1, or up to 2 for independent entries.
            alpha_low:
              type:
              - number
              - 'null'
              description: The lower end of its 95% interval. Undefined if the trials are too few to give one.
            alpha_high:
              type:
              - number
              - 'null'
              description: The upper end.
            width:
              type:
              - number
              - 'null'
              description: 'That law''s standard deviation, in α: 16% succeed one width below alpha_half, and 84% one above.'
            alpha_predicted:
              type:
              - number
              - 'null'
              description: 'The theory for N → ∞: the α from which recovery is exact or, if it never is or the tolerance is above its default, within the tolerance. Undefined where there is none.'
            width_stderr:
              type:
              - number
              - 'null'
              description: The standard error of width.
            nonzeros:
              type:
              - integer
              - 'null'
              description: K, which is ρn rounded. Undefined with k_over_m.
            unfinished:
              type:
              - integer
              - 'null'
              description: How many trials' solvers did not converge. They count in the averages, but never as successes.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    regression.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: regression
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - mse
          - support
          - stable
          - lambda_used
          - converged
          properties:
            mse:
              type:
              - number
              - 'null'
              description: ‖x̂ − x₀‖²/N. Undefined with no penalty below α = 1, and for scad and mcp where the branch from large λ has ended.
            support:
              type:
              - number
              - 'null'
              description: The fraction of x̂ that is not zero.
            stable:
              type: boolean
              description: Whether the solution is locally stable. If not, mse is only an approximation.
            lambda_used:
              type:
              - number
              - 'null'
              description: lambda or, if that was left out, the stable one with least error. Undefined if none is stable.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    regression-experiment.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: regression-experiment
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - mse
          - mse_stderr
          - mse_predicted
          - unfinished
          - converged
          properties:
            mse:
              type:
              - number
              - 'null'
              description: The mean of ‖x̂ − x₀‖²/N. Undefined if lambda is left out and none is stable, and with no penalty below α = 1.
            mse_stderr:
              type:
              - number
              - 'null'
              description: Its standard error.
            mse_predicted:
              type:
              - number
              - 'null'
              description: 'The theory for N → ∞: mse of the model regression, at the instances'' own shares.'
            unfinished:
              type:
              - integer
              - 'null'
              description: How many trials' solvers did not converge. They count in the averages, but never as successes.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    low-rank.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: low-rank
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - phase
          - overlap_amp
          - overlap_best
          - mse_amp
          - mmse
          - converged
          properties:
            phase:
              enum:
              - easy
              - hard
              - impossible
              - null
              description: hard if the two overlaps differ, impossible if both are 0, and otherwise easy.
            overlap_amp:
              type:
              - number
              - 'null'
              description: '|x̂·x₀|/N where message passing stops.'
            overlap_best:
              type:
              - number
              - 'null'
              description: '|x̂·x₀|/N for the best estimator.'
            mse_amp:
              type:
              - number
              - 'null'
              description: E x₀² − overlap_amp.
            mmse:
              type:
              - number
              - 'null'
              description: E x₀² − overlap_best.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    low-rank-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: low-rank-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - noise_amp
          - noise_it
          - noise_spinodal
          - converged
          properties:
            noise_amp:
              type:
              - number
              - 'null'
              description: Below this noise, message passing is optimal.
            noise_it:
              type:
              - number
              - 'null'
              description: Here the best overlap drops.
            noise_spinodal:
              type:
              - number
              - 'null'
              description: Above this noise the high overlap is not even a fixed point.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    survey.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: survey
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - overlap
          - mse
          - stability
          - stable
          - converged
          properties:
            overlap:
              type:
              - number
              - 'null'
              description: '|x̂·x₀|/N.'
            mse:
              type:
              - number
              - 'null'
              description: ‖x̂ − x₀‖²/N, for the better sign of x̂. It can exceed ρ.
            stability:
              type:
              - number
              - 'null'
              description: 'λ: each step multiplies a perturbation''s variance by this.'
            stable:
              type: boolean
              description: Whether λ < 1, so that the solver converges.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    low-rank-experiment.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: low-rank-experiment
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - overlap
          - overlap_stderr
          - overlap_predicted
          - unfinished
          - mse
          - mse_stderr
          - mse_predicted
          - converged
          properties:
            overlap:
              type:
              - number
              - 'null'
              description: The mean of |x̂·x₀|/N. For pca, x̂ is the multiple of its vector that is nearest x₀.
            overlap_stderr:
              type:
              - number
              - 'null'
              description: Its standard error.
            overlap_predicted:
              type:
              - number
              - 'null'
              description: 'The theory for N → ∞: overlap_amp of the model low-rank, the model survey''s overlap when started from the leading eigenvector or, for pca, S − Δ/S with S = E x₀².'
            unfinished:
              type:
              - integer
              - 'null'
              description: How many trials' solvers did not converge. They count in the averages, but never as successes.
            mse:
              type:
              - number
              - 'null'
              description: The mean of ‖x̂ − x₀‖²/N, for the better sign of x̂.
            mse_stderr:
              type:
              - number
              - 'null'
              description: Its standard error.
            mse_predicted:
              type:
              - number
              - 'null'
              description: The same theory's error.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    block-model.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: block-model
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - detectable
          - epsilon_c
          - overlap
          - overlap_stderr
          - converged
          properties:
            detectable:
              type: boolean
              description: The Kesten–Stigum condition, |c_in − c_out| > q√c.
            epsilon_c:
              type:
              - number
              - 'null'
              description: Below it, groups are detectable. Undefined for a degree below 1.
            overlap:
              type:
              - number
              - 'null'
              description: The share of nodes placed rightly, rescaled so that guessing gives 0. Undefined just inside the threshold.
            overlap_stderr:
              type:
              - number
              - 'null'
              description: Its standard error.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    block-model-experiment.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: block-model-experiment
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - overlap
          - overlap_stderr
          - unfinished
          - overlap_predicted
          - converged
          properties:
            overlap:
              type:
              - number
              - 'null'
              description: The share of nodes placed rightly, rescaled so that guessing among q groups gives 0. An algorithm that makes more groups can fall below 0.
            overlap_stderr:
              type:
              - number
              - 'null'
              description: Its standard error.
            unfinished:
              type:
              - integer
              - 'null'
              description: How many trials' solvers did not converge. They count in the averages, but never as successes.
            overlap_predicted:
              type:
              - number
              - 'null'
              description: For belief-propagation, the overlap of the model block-model.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    spin-glass.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: spin-glass
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - phase
          - q
          - stability
          - free_energy
          - converged
          properties:
            phase:
              enum:
              - paramagnet
              - spin_glass
              - null
              description: spin_glass past the de Almeida–Thouless line, where the other fields are only approximate.
            q:
              type:
              - number
              - 'null'
              description: The mean squared magnetisation of a spin.
            stability:
              type:
              - number
              - 'null'
              description: The factor by which a perturbation's variance grows in one step. Above 1 the solution is unstable.
            free_energy:
              type:
              - number
              - 'null'
              description: For each spin.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    spin-glass-threshold.PointResult:
      type: object
      required:
      - model
      - params
      - result
      properties:
        model:
          const: spin-glass-threshold
        params:
          $ref: '#/components/schemas/Params'
        result:
          type: object
          required:
          - temperature_c
          - converged
          properties:
            temperature_c:
              type:
              - number
              - 'null'
              description: Below it is the spin glass. Undefined if there is none or, on a graph, none above 0.01.
            converged:
              type: boolean
              description: Whether the solver converged. If not, every other field is null.
    alpha.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1000000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    alpha.Range:
      type: object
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
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    alpha.Axis:
      anyOf:
      - $ref: '#/components/schemas/alpha.Range'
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
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    rho.Range:
      type: object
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
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    rho.Axis:
      anyOf:
      - $ref: '#/components/schemas/rho.Range'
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
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    k_over_m.Range:
      type: object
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
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    k_over_m.Axis:
      anyOf:
      - $ref: '#/components/schemas/k_over_m.Range'
      - type: array
        items:
          $ref: '#/components/schemas/k_over_m.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    n.Value:
      anyOf:
      - type: integer
        minimum: 1.0
        maximum: 1000000000.0
      - $ref: '#/components/schemas/NumericText'
    n.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/n.Value'
        stop:
          $ref: '#/components/schemas/n.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    n.Axis:
      anyOf:
      - $ref: '#/components/schemas/n.Range'
      - type: array
        items:
          $ref: '#/components/schemas/n.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    k.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 1000000000.0
      - $ref: '#/components/schemas/NumericText'
    k.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/k.Value'
        stop:
          $ref: '#/components/schemas/k.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    k.Axis:
      anyOf:
      - $ref: '#/components/schemas/k.Range'
      - type: array
        items:
          $ref: '#/components/schemas/k.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    measurements.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 1000000000.0
      - $ref: '#/components/schemas/NumericText'
    measurements.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/measurements.Value'
        stop:
          $ref: '#/components/schemas/measurements.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    measurements.Axis:
      anyOf:
      - $ref: '#/components/schemas/measurements.Range'
      - type: array
        items:
          $ref: '#/components/schemas/measurements.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    confidence.Value:
      anyOf:
      - type: number
        minimum: 1e-9
        maximum: 0.999999999
      - $ref: '#/components/schemas/NumericText'
    confidence.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/confidence.Value'
        stop:
          $ref: '#/components/schemas/confidence.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    confidence.Axis:
      anyOf:
      - $ref: '#/components/schemas/confidence.Range'
      - type: array
        items:
          $ref: '#/components/schemas/confidence.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    noise.Value:
      anyOf:
      - type: number
        minimum: 1e-24
        maximum: 1000000000000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    noise.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/noise.Value'
        stop:
          $ref: '#/components/schemas/noise.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    noise.Axis:
      anyOf:
      - $ref: '#/components/schemas/noise.Range'
      - type: array
        items:
          $ref: '#/components/schemas/noise.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    lambda.Value:
      anyOf:
      - type: number
        minimum: 1e-24
        maximum: 1000000000000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    lambda.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/lambda.Value'
        stop:
          $ref: '#/components/schemas/lambda.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    lambda.Axis:
      anyOf:
      - $ref: '#/components/schemas/lambda.Range'
      - type: array
        items:
          $ref: '#/components/schemas/lambda.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    mse.Value:
      anyOf:
      - type: number
        minimum: 1e-100
        maximum: 1000000000000000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    mse.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/mse.Value'
        stop:
          $ref: '#/components/schemas/mse.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    mse.Axis:
      anyOf:
      - $ref: '#/components/schemas/mse.Range'
      - type: array
        items:
          $ref: '#/components/schemas/mse.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    iteration.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 100000.0
      - $ref: '#/components/schemas/NumericText'
    iteration.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/iteration.Value'
        stop:
          $ref: '#/components/schemas/iteration.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    iteration.Axis:
      anyOf:
      - $ref: '#/components/schemas/iteration.Range'
      - type: array
        items:
          $ref: '#/components/schemas/iteration.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    blocks.Value:
      anyOf:
      - type: integer
        minimum: 2.0
        maximum: 128.0
      - $ref: '#/components/schemas/NumericText'
    blocks.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/blocks.Value'
        stop:
          $ref: '#/components/schemas/blocks.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    blocks.Axis:
      anyOf:
      - $ref: '#/components/schemas/blocks.Range'
      - type: array
        items:
          $ref: '#/components/schemas/blocks.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    window.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 128.0
      - $ref: '#/components/schemas/NumericText'
    window.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/window.Value'
        stop:
          $ref: '#/components/schemas/window.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    window.Axis:
      anyOf:
      - $ref: '#/components/schemas/window.Range'
      - type: array
        items:
          $ref: '#/components/schemas/window.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    strength.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    strength.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/strength.Value'
        stop:
          $ref: '#/components/schemas/strength.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    strength.Axis:
      anyOf:
      - $ref: '#/components/schemas/strength.Range'
      - type: array
        items:
          $ref: '#/components/schemas/strength.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    alpha_seed.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    alpha_seed.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/alpha_seed.Value'
        stop:
          $ref: '#/components/schemas/alpha_seed.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    alpha_seed.Axis:
      anyOf:
      - $ref: '#/components/schemas/alpha_seed.Range'
      - type: array
        items:
          $ref: '#/components/schemas/alpha_seed.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    block.Value:
      anyOf:
      - type: integer
        minimum: 1.0
        maximum: 128.0
      - $ref: '#/components/schemas/NumericText'
    block.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/block.Value'
        stop:
          $ref: '#/components/schemas/block.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    block.Axis:
      anyOf:
      - $ref: '#/components/schemas/block.Range'
      - type: array
        items:
          $ref: '#/components/schemas/block.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    trials.Value:
      anyOf:
      - type: integer
        minimum: 1.0
        maximum: 10000000.0
      - $ref: '#/components/schemas/NumericText'
    trials.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/trials.Value'
        stop:
          $ref: '#/components/schemas/trials.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    trials.Axis:
      anyOf:
      - $ref: '#/components/schemas/trials.Range'
      - type: array
        items:
          $ref: '#/components/schemas/trials.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    seed.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 9007199254740991.0
      - $ref: '#/components/schemas/NumericText'
    seed.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/seed.Value'
        stop:
          $ref: '#/components/schemas/seed.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    seed.Axis:
      anyOf:
      - $ref: '#/components/schemas/seed.Range'
      - type: array
        items:
          $ref: '#/components/schemas/seed.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    tolerance.Value:
      anyOf:
      - type: number
        minimum: 1e-15
        maximum: 1000.0
      - $ref: '#/components/schemas/NumericText'
    tolerance.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/tolerance.Value'
        stop:
          $ref: '#/components/schemas/tolerance.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    tolerance.Axis:
      anyOf:
      - $ref: '#/components/schemas/tolerance.Range'
      - type: array
        items:
          $ref: '#/components/schemas/tolerance.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    sensing-experiment.iteration.Value:
      anyOf:
      - type: integer
        minimum: 0.0
        maximum: 3000.0
      - $ref: '#/components/schemas/NumericText'
    sensing-experiment.iteration.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/sensing-experiment.iteration.Value'
        stop:
          $ref: '#/components/schemas/sensing-experiment.iteration.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    sensing-experiment.iteration.Axis:
      anyOf:
      - $ref: '#/components/schemas/sensing-experiment.iteration.Range'
      - type: array
        items:
          $ref: '#/components/schemas/sensing-experiment.iteration.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    sensing-threshold.k_over_m.Value:
      anyOf:
      - type: number
        minimum: 1e-6
        maximum: 1.0
      - $ref: '#/components/schemas/NumericText'
    sensing-threshold.k_over_m.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/sensing-threshold.k_over_m.Value'
        stop:
          $ref: '#/components/schemas/sensing-threshold.k_over_m.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    sensing-threshold.k_over_m.Axis:
      anyOf:
      - $ref: '#/components/schemas/sensing-threshold.k_over_m.Range'
      - type: array
        items:
          $ref: '#/components/schemas/sensing-threshold.k_over_m.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    outliers.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    outliers.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/outliers.Value'
        stop:
          $ref: '#/components/schemas/outliers.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    outliers.Axis:
      anyOf:
      - $ref: '#/components/schemas/outliers.Range'
      - type: array
        items:
          $ref: '#/components/schemas/outliers.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    outlier_noise.Value:
      anyOf:
      - type: number
        minimum: 1e-24
        maximum: 1000000000000.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    outlier_noise.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/outlier_noise.Value'
        stop:
          $ref: '#/components/schemas/outlier_noise.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    outlier_noise.Axis:
      anyOf:
      - $ref: '#/components/schemas/outlier_noise.Range'
      - type: array
        items:
          $ref: '#/components/schemas/outlier_noise.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    huber_delta.Value:
      anyOf:
      - type: number
        minimum: 1e-12
        maximum: 1000000000000.0
      - $ref: '#/components/schemas/NumericText'
    huber_delta.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/huber_delta.Value'
        stop:
          $ref: '#/components/schemas/huber_delta.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    huber_delta.Axis:
      anyOf:
      - $ref: '#/components/schemas/huber_delta.Range'
      - type: array
        items:
          $ref: '#/components/schemas/huber_delta.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    l1_ratio.Value:
      anyOf:
      - type: number
        minimum: 0.0
        maximum: 1.0
      - $ref: '#/components/schemas/NumericText'
    l1_ratio.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/l1_ratio.Value'
        stop:
          $ref: '#/components/schemas/l1_ratio.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    l1_ratio.Axis:
      anyOf:
      - $ref: '#/components/schemas/l1_ratio.Range'
      - type: array
        items:
          $ref: '#/components/schemas/l1_ratio.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    power.Value:
      anyOf:
      - type: number
        minimum: 1.0
        maximum: 2.0
      - $ref: '#/components/schemas/NumericText'
    power.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/power.Value'
        stop:
          $ref: '#/components/schemas/power.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    power.Axis:
      anyOf:
      - $ref: '#/components/schemas/power.Range'
      - type: array
        items:
          $ref: '#/components/schemas/power.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    concavity.Value:
      anyOf:
      - type: number
        minimum: 1.001
        maximum: 1000000.0
      - $ref: '#/components/schemas/NumericText'
    concavity.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/concavity.Value'
        stop:
          $ref: '#/components/schemas/concavity.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    concavity.Axis:
      anyOf:
      - $ref: '#/components/schemas/concavity.Range'
      - type: array
        items:
          $ref: '#/components/schemas/concavity.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    survey.rho.Value:
      anyOf:
      - type: number
        minimum: 0.0001
        maximum: 1.0
      - type: number
        minimum: 0
        maximum: 0
      - $ref: '#/components/schemas/NumericText'
    survey.rho.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/survey.rho.Value'
        stop:
          $ref: '#/components/schemas/survey.rho.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    survey.rho.Axis:
      anyOf:
      - $ref: '#/components/schemas/survey.rho.Range'
      - type: array
        items:
          $ref: '#/components/schemas/survey.rho.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    survey.noise.Value:
      anyOf:
      - type: number
        minimum: 1e-6
        maximum: 1000000.0
      - $ref: '#/components/schemas/NumericText'
    survey.noise.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/survey.noise.Value'
        stop:
          $ref: '#/components/schemas/survey.noise.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    survey.noise.Axis:
      anyOf:
      - $ref: '#/components/schemas/survey.noise.Range'
      - type: array
        items:
          $ref: '#/components/schemas/survey.noise.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    assumed_noise.Value:
      anyOf:
      - type: number
        minimum: 1e-6
        maximum: 1000000.0
      - $ref: '#/components/schemas/NumericText'
    assumed_noise.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/assumed_noise.Value'
        stop:
          $ref: '#/components/schemas/assumed_noise.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    assumed_noise.Axis:
      anyOf:
      - $ref: '#/components/schemas/assumed_noise.Range'
      - type: array
        items:
          $ref: '#/components/schemas/assumed_noise.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    parisi.Value:
      anyOf:
      - type: number
        minimum: -1.0
        maximum: 1.0
      - $ref: '#/components/schemas/NumericText'
    parisi.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/parisi.Value'
        stop:
          $ref: '#/components/schemas/parisi.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    parisi.Axis:
      anyOf:
      - $ref: '#/components/schemas/parisi.Range'
      - type: array
        items:
          $ref: '#/components/schemas/parisi.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    degree.Value:
      anyOf:
      - type: number
        minimum: 0.01
        maximum: 1000.0
      - $ref: '#/components/schemas/NumericText'
    degree.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/degree.Value'
        stop:
          $ref: '#/components/schemas/degree.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    degree.Axis:
      anyOf:
      - $ref: '#/components/schemas/degree.Range'
      - type: array
        items:
          $ref: '#/components/schemas/degree.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    epsilon.Value:
      anyOf:
      - type: number
        minimum: 0.0
        maximum: 1000000.0
      - $ref: '#/components/schemas/NumericText'
    epsilon.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/epsilon.Value'
        stop:
          $ref: '#/components/schemas/epsilon.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    epsilon.Axis:
      anyOf:
      - $ref: '#/components/schemas/epsilon.Range'
      - type: array
        items:
          $ref: '#/components/schemas/epsilon.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    groups.Value:
      anyOf:
      - type: integer
        minimum: 2.0
        maximum: 32.0
      - $ref: '#/components/schemas/NumericText'
    groups.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/groups.Value'
        stop:
          $ref: '#/components/schemas/groups.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    groups.Axis:
      anyOf:
      - $ref: '#/components/schemas/groups.Range'
      - type: array
        items:
          $ref: '#/components/schemas/groups.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    temperature.Value:
      anyOf:
      - type: number
        minimum: 0.01
        maximum: 1000000.0
      - $ref: '#/components/schemas/NumericText'
    temperature.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/temperature.Value'
        stop:
          $ref: '#/components/schemas/temperature.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    temperature.Axis:
      anyOf:
      - $ref: '#/components/schemas/temperature.Range'
      - type: array
        items:
          $ref: '#/components/schemas/temperature.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    external_field.Value:
      anyOf:
      - type: number
        minimum: -100.0
        maximum: 100.0
      - $ref: '#/components/schemas/NumericText'
    external_field.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/external_field.Value'
        stop:
          $ref: '#/components/schemas/external_field.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    external_field.Axis:
      anyOf:
      - $ref: '#/components/schemas/external_field.Range'
      - type: array
        items:
          $ref: '#/components/schemas/external_field.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    spin-glass.degree.Value:
      anyOf:
      - type: integer
        minimum: 2.0
        maximum: 100.0
      - $ref: '#/components/schemas/NumericText'
    spin-glass.degree.Range:
      type: object
      required:
      - start
      - stop
      - num
      properties:
        start:
          $ref: '#/components/schemas/spin-glass.degree.Value'
        stop:
          $ref: '#/components/schemas/spin-glass.degree.Value'
        num:
          $ref: '#/components/schemas/Count'
        scale:
          $ref: '#/components/schemas/Scale'
          default: linear
      additionalProperties: false
    spin-glass.degree.Axis:
      anyOf:
      - $ref: '#/components/schemas/spin-glass.degree.Range'
      - type: array
        items:
          $ref: '#/components/schemas/spin-glass.degree.Value'
        minItems: 1
      - $ref: '#/components/schemas/AxisText'
    recover.Form:
      type: object
      properties:
        A:
          type: string
          format: binary
          description: 'The M×N matrix, dense or sparse, real or complex: .npy, delimited text, Matrix Market, .mat or JSON. Leave it out if operator is set.'
        y:
          type: string
          format: binary
          description: 'The measurements, real or complex. With A: M of them, or M×K for K problems. With an operator: an array, also as PNG or as BART''s .cfl. Over HTTP, send a .cfl and its .hdr as this part twice, or as one zip.'
        data:
          type: string
          format: binary
          description: A .mat or .npz file that holds both A and y, in their place. With an operator, it holds y and any of the operator's parts.
        noise:
          anyOf:
          - type: string
            format: binary
          - type: number
            minimum: 0.0
            maximum: 1e100
          description: 'For the Bayesian methods: the variance of the noise in y. Left out, it is learned. Or a file: A variance for each measurement, in place of one for all.'
        mask:
          type: string
          format: binary
          description: Has x's shape, and is not 0 where y was measured.
        rows:
          type: string
          format: binary
          description: 'In place of mask: where each entry of y was measured, counting from 0.'
        sensitivities:
          type: string
          format: binary
          description: 'For fourier: a map of x''s shape for each coil, coils first.'
        permutation:
          type: string
          format: binary
          description: 'For hadamard and dct: the order in which x''s entries are transformed, counting from 0.'
        kernel:
          type: string
          format: binary
          description: 'For convolution: the point-spread function.'
        algorithm:
          type: string
          enum:
          - basis-pursuit
          - lasso
          - iterative-thresholding
          - amp
          - mean-field
          - belief-propagation
          - bayes-amp
          - bayes-vamp
          - wavelets
          - total-variation
          description: Left out, it is wavelets for an image or for samples, and basis-pursuit for a vector or with a basis. basis-pursuit is for an exact y, and lasso for a noisy one. Those from mean-field to bayes-vamp are Bayesian.
        nonnegative:
          type: boolean
          default: false
          description: 'For the convex methods: keep x ≥ 0.'
        lambda:
          type: number
          minimum: 0.0
          maximum: 1e100
          description: 'For lasso: λ in ½‖y − Ax‖² + λ‖x‖₁, which is M times scikit-learn''s alpha. Likewise for total-variation. Left out, it is cross-validated.'
        rho:
          type: number
          minimum: 1e-12
          maximum: 1.0
          description: Likewise, the fraction of x that is not zero.
        mean:
          type: number
          minimum: -1e80
          maximum: 1e80
          description: Likewise, the mean of a non-zero entry.
        variance:
          type: number
          minimum: 0.0
          maximum: 1e160
          description: Likewise, the variance of a non-zero entry.
        operator:
          type: string
          enum:
          - fourier
          - dct
          - hadamard
          - samples
          - convolution
          description: How x was measured, in place of A.
        shape:
          type: string
          description: x's sides, as 256x256 or 4096. Its last index changes fastest.
        basis:
          type: string
          enum:
          - identity
          - dct
          - haar
          - db2
          - db3
          - db4
          - db5
          - db6
          - db7
          - db8
          default: identity
          description: The basis in which x is sparse. A still acts on x itself.
        max_iterations:
          type: integer
          minimum: 1.0
          maximum: 1000000.0
          default: 3000
          description: When to give up.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
      allOf:
      - oneOf:
        - required:
          - A
          - y
        - required:
          - data
        - required:
          - operator
          - y
    recover.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - verdict
      - mse_estimated
      - residual_norm
      - support_size
      - x
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        verdict:
          type: object
          required:
          - status
          - reason
          - alpha
          - rho
          - alpha_c
          properties:
            status:
              type: string
              enum:
              - recovered
              - not_recovered
              - unknown
              description: recovered means that x is within about 10% of the signal, against its variation and not its mean.
            reason:
              type: string
              description: Why.
            alpha:
              type:
              - number
              - 'null'
              description: Independent measurements per unknown.
            rho:
              type:
              - number
              - 'null'
              description: The share of the signal that seems not to be zero. Undefined for wavelets and total-variation.
            alpha_c:
              type:
              - number
              - 'null'
              description: The least α at which a random A recovers that ρ.
        mse_estimated:
          type:
          - number
          - 'null'
          description: The estimated mean of |x̂ − x|², on the high side where y has noise that is not known.
        residual_norm:
          type:
          - number
          - 'null'
          description: ‖y − Ax‖.
        support_size:
          type: integer
          description: How many entries of x, or of its coefficients, are not zero.
        lambda:
          type:
          - number
          - 'null'
          description: 'For lasso and total-variation: the λ that was used.'
        objective:
          type:
          - number
          - 'null'
          description: 'For the convex methods: the value that was minimised.'
        duality_gap:
          type:
          - number
          - 'null'
          description: 'For them: how far that can be from the least, as a share of it.'
        infeasibility:
          type:
          - number
          - 'null'
          description: 'For them: ‖y − Ax‖/‖y‖ in basis pursuit, and 0 in lasso.'
        learned:
          type: object
          required: []
          properties:
            rho:
              type:
              - number
              - 'null'
              description: 'For the Bayesian methods: the share of non-zeros, as learned or given.'
            mean:
              type:
              - number
              - 'null'
              description: 'For them: the mean of a non-zero entry.'
            variance:
              type:
              - number
              - 'null'
              description: 'For them: its variance.'
            noise:
              type:
              - number
              - 'null'
              description: 'For them: the variance of the noise.'
        x:
          anyOf:
          - type: array
            items:
              anyOf:
              - type:
                - number
                - 'null'
              - type: array
                items:
                  anyOf:
                  - type:
                    - number
                    - 'null'
                  - type: array
                    items:
                      anyOf:
                      - type:
                        - number
                        - 'null'
                      - type: array
                        items:
                          type:
                          - number
                          - 'null'
          - $ref: '#/components/schemas/ComplexArray'
          description: The signal.
        coefficients:
          anyOf:
          - type: array
            items:
              anyOf:
              - type:
                - number
                - 'null'
              - type: array
                items:
                  anyOf:
                  - type:
                    - number
                    - 'null'
                  - type: array
                    items:
                      anyOf:
                      - type:
                        - number
                        - 'null'
                      - type: array
                        items:
                          type:
                          - number
                          - 'null'
          - $ref: '#/components/schemas/ComplexArray'
          description: 'With a basis: the signal''s coefficients in it.'
        variance:
          anyOf:
          - type: array
            items:
              anyOf:
              - type:
                - number
                - 'null'
              - type: array
                items:
                  anyOf:
                  - type:
                    - number
                    - 'null'
                  - type: array
                    items:
                      anyOf:
                      - type:
                        - number
                        - 'null'
                      - type: array
                        items:
                          type:
                          - number
                          - 'null'
          - $ref: '#/components/schemas/ComplexArray'
          description: 'For the Bayesian methods: each entry''s posterior variance.'
        dual:
          anyOf:
          - type: array
            items:
              anyOf:
              - type:
                - number
                - 'null'
              - type: array
                items:
                  anyOf:
                  - type:
                    - number
                    - 'null'
                  - type: array
                    items:
                      anyOf:
                      - type:
                        - number
                        - 'null'
                      - type: array
                        items:
                          type:
                          - number
                          - 'null'
          - $ref: '#/components/schemas/ComplexArray'
          description: 'For the convex methods: the vector that proves the gap.'
        back_projection:
          anyOf:
          - type: array
            items:
              anyOf:
              - type:
                - number
                - 'null'
              - type: array
                items:
                  anyOf:
                  - type:
                    - number
                    - 'null'
                  - type: array
                    items:
                      anyOf:
                      - type:
                        - number
                        - 'null'
                      - type: array
                        items:
                          type:
                          - number
                          - 'null'
          - $ref: '#/components/schemas/ComplexArray'
          description: 'For images: Aᴴy, the plain estimate to compare x with.'
        mask:
          type: array
          items:
            anyOf:
            - type: boolean
            - type: array
              items:
                anyOf:
                - type: boolean
                - type: array
                  items:
                    anyOf:
                    - type: boolean
                    - type: array
                      items:
                        type: boolean
          description: 'For images whose operator has one: where it measures.'
        white:
          type:
          - number
          - 'null'
          description: 'If y was a PNG: the value that stands for white.'
        columns:
          type: array
          items:
            type: object
            required: []
            properties:
              status:
                type: string
                enum:
                - recovered
                - not_recovered
                - unknown
                description: 'If y had several columns, which are then x''s last axis: the verdict on each.'
              mse_estimated:
                type:
                - number
                - 'null'
                description: Its estimated error.
              converged:
                type: boolean
                description: Whether its solver converged.
              iterations:
                type: integer
                description: How many that took.
              residual_norm:
                type:
                - number
                - 'null'
                description: Its ‖y − Ax‖.
              lambda:
                type:
                - number
                - 'null'
                description: Its λ, if it has one.
    communities.Form:
      type: object
      properties:
        graph:
          type: string
          format: binary
          description: An edge list, with or without weights, an adjacency table, or GML, GraphML, Pajek or Matrix Market.
        algorithm:
          type: string
          enum:
          - auto
          - bethe-hessian
          - belief-propagation
          - modularity
          - annealing
          - greedy
          - girvan-newman
          - laplacian
          - mixture
          default: auto
          description: auto takes modularity or bethe-hessian, whichever describes the graph better. The result says which. mixture groups nodes by whom they link to.
        groups:
          type: integer
          minimum: 1.0
          maximum: 100.0
          description: How many. Left out, it is found. Not for modularity or annealing.
        resolution:
          type: number
          minimum: 0.0
          maximum: 1000000.0
          description: γ in the modularity, which is 1 if left out. A larger one gives smaller groups. For modularity, annealing and greedy; auto then takes modularity.
        directed:
          type: boolean
          default: false
          description: Whether each edge is an arc from its first end to its second, or from row to column. For mixture.
        seed:
          type: integer
          minimum: 0.0
          maximum: 9007199254740991.0
          default: 0
          description: The same seed gives the same result.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
        weight:
          type: string
          description: The edges' attribute or column to use as weights, or none. With no header, columns count from 1.
      required:
      - graph
    communities.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - groups
      - significant
      - modularity
      - nodes
      - edges
      - linked_nodes
      - labels
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        groups:
          type: integer
          description: How many labels there are. A node with no edge may have one to itself.
        significant:
          type: boolean
          description: Whether the edges, or the weights that were used, have structure beyond a random graph with the same degrees, at the 1% level. With directed, the same in- and out-degrees.
        modularity:
          type:
          - number
          - 'null'
          description: Of these groups, with the weights and the resolution that were used. With directed, Leicht and Newman's, for arcs.
        nodes:
          type: integer
          description: How many the graph has.
        edges:
          type: integer
          description: How many it has, once it is simple. With directed, its arcs.
        linked_nodes:
          type: array
          items:
            type: integer
          description: 'For each group: how many of its nodes have an edge.'
        free_energy:
          type:
          - number
          - 'null'
          description: 'From belief-propagation: Bethe''s estimate of −ln P(graph), in nats.'
        log_likelihood:
          type:
          - number
          - 'null'
          description: 'From mixture: ln of the chance of the arcs'' targets, in nats. An undirected edge is two arcs.'
        drawing:
          type: object
          required: []
          properties:
            between:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: 'For the picture, and in JSON only if fields names it: the edges'' weight from each group to each, with that inside a group counted twice. The last of 16 rows stands for all further groups.'
            edges:
              type: array
              items:
                type: array
                items:
                  type: integer
              description: 'Likewise, up to 25,000 edges among 2,000 nodes: each edge''s two ends, as positions in node.'
            weights:
              type: array
              items:
                type:
                - number
                - 'null'
              description: 'With them: the weights that were used.'
        labels:
          type: object
          additionalProperties:
            type: integer
          description: Each node's group; 0 is the largest.
        marginals:
          type: object
          additionalProperties:
            type: array
            items:
              type:
              - number
              - 'null'
          description: 'From belief-propagation and mixture: each node''s chance of being in each group.'
    factorize.Form:
      type: object
      properties:
        Y:
          type: string
          format: binary
          description: 'The matrix, symmetric or not: .npy, delimited text, Matrix Market, .mat or JSON.'
        algorithm:
          type: string
          enum:
          - amp
          - survey-propagation
          default: amp
          description: amp suits any Y. survey-propagation finds one factor of a symmetric Y whose entries are ±1 or 0 in some unit, and can converge where noise is set too low.
        rank:
          type: integer
          minimum: 1.0
          maximum: 10.0
          default: 1
          description: The most factors to look for, each a column of U and of V.
        center:
          type: boolean
          description: Whether each column of Y has a mean of its own. Left out, it is true unless Y is symmetric.
        rho:
          type: number
          minimum: 1e-12
          maximum: 1.0
          description: The fraction of U and of V that is not zero. Left out, it is learned for each column.
        noise:
          type: number
          minimum: 0.0
          maximum: 1e100
          description: The variance of the noise in every entry. Left out, it is learned, and amp gives each row and column a scale.
        observations:
          type: integer
          minimum: 3.0
          maximum: 1000000000000000.0
          description: 'If Y is a covariance or correlation matrix: how many observations it is from.'
        parisi:
          type: number
          minimum: -1.0
          maximum: 1.0
          description: 'For survey-propagation, Parisi''s parameter s: a state counts by its likelihood to this power. Left out, it is 0.1.'
        seed:
          type: integer
          minimum: 0.0
          maximum: 9007199254740991.0
          default: 0
          description: The same seed gives the same result.
        max_iterations:
          type: integer
          minimum: 1.0
          maximum: 1000000.0
          default: 3000
          description: When to give up.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
      required:
      - Y
    factorize.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - significant
      - symmetric
      - explained
      - explained_standardized
      - scale
      - learned
      - u
      - v
      - mean
      - inclusion
      - variance
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        significant:
          type: boolean
          description: Whether anything stands out of the noise, at the 1% level.
        symmetric:
          type: boolean
          description: Whether Y is, and was not centred. If so, each column of v is that of u or its negative.
        explained:
          type: array
          items:
            type:
            - number
            - 'null'
          description: 'For each column of u: the share of Y''s variance that it explains.'
        explained_standardized:
          type:
          - number
          - 'null'
          description: The share that all of them explain, with every variable scaled to variance 1.
        scale:
          type:
          - number
          - 'null'
          description: '1/√N: the fit to Y is mean + scale × u vᵀ.'
        learned:
          type: object
          required:
          - noise
          - row_scale
          - column_scale
          - rho
          - u
          - v
          properties:
            noise:
              type:
              - number
              - 'null'
              description: The mean variance of the noise, as learned or given.
            row_scale:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The noise's deviation in each row of Y, against the mean.
            column_scale:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The same for each column of Y.
            rho:
              type:
              - number
              - 'null'
              description: The share of non-zeros, over both factors.
            u:
              type: array
              items:
                type: object
                required:
                - rho
                - mean
                - variance
                properties:
                  rho:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of u that was found: its share of non-zeros.'
                  mean:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of u that was found: their mean.'
                  variance:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of u that was found: their variance.'
            v:
              type: array
              items:
                type: object
                required:
                - rho
                - mean
                - variance
                properties:
                  rho:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of v that was found: its share of non-zeros.'
                  mean:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of v that was found: their mean.'
                  variance:
                    type:
                    - number
                    - 'null'
                    description: 'For each column of v that was found: their variance.'
        u:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
          description: The posterior mean of U, a row for each row of Y.
        v:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
          description: That of V, a row for each column of Y.
        mean:
          type: array
          items:
            type:
            - number
            - 'null'
          description: Each column's mean, less what u vᵀ adds to it; 0 without center. For survey-propagation, one mean of all Y.
        inclusion:
          type: object
          required:
          - u
          - v
          properties:
            u:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: Each entry of U's chance of not being 0.
            v:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: That of each entry of V.
        variance:
          type: object
          required:
          - u
          - v
          properties:
            u:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: The posterior variance of each entry of U.
            v:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: That of each entry of V.
        drawing:
          type: object
          required: []
          properties:
            explained:
              type: array
              items:
                type:
                - number
                - 'null'
              description: 'For the picture, and in JSON only if fields names it: each factor''s part of explained_standardized.'
            loadings:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: 'Likewise, for a centred table or a covariance matrix: v, with every variable and every factor''s scores scaled to variance 1.'
            names:
              type: array
              items:
                type: string
              description: 'Likewise, if Y has a header: its columns'' names.'
    marginals.Form:
      type: object
      properties:
        graph:
          type: string
          format: binary
          description: The couplings J as a graph's weights; 1 if it has none. A positive one aligns spins.
        external_fields:
          anyOf:
          - type: string
            format: binary
          - type: number
            minimum: -1e40
            maximum: 1e40
          description: 'H, the same for every spin. Or a file: H: lines of a name and its field, or a JSON object. A node that is left out has 0.'
        algorithm:
          type: string
          enum:
          - auto
          - belief-propagation
          default: auto
          description: auto is exact wherever that is cheap, and uses belief propagation elsewhere.
        temperature:
          type: number
          minimum: 1e-40
          maximum: 1e40
          default: 1.0
          description: T, in the units of the couplings.
        max_iterations:
          type: integer
          minimum: 1.0
          maximum: 1000000.0
          default: 3000
          description: When to give up.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
        weight:
          type: string
          description: The edges' attribute or column to use as weights, or none. With no header, columns count from 1.
      required:
      - graph
    marginals.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - exact
      - free_energy
      - stable
      - stability
      - magnetizations
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        exact:
          type: boolean
          description: Whether the magnetisations and the free energy are, but for rounding.
        free_energy:
          type:
          - number
          - 'null'
          description: −T ln Z for the whole graph, or else Bethe's approximation.
        stable:
          type: boolean
          description: Whether it converged to a solution that no small perturbation leaves.
        stability:
          type:
          - number
          - 'null'
          description: The factor by which a perturbation's variance grows in one step of belief propagation; 0 if exact.
        magnetizations:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: Each node's mean spin.
    regress.Form:
      type: object
      properties:
        X:
          type: string
          format: binary
          description: 'The predictors, with a row for each observation: a table, or a dense or sparse matrix as .npy, .npz, .mat, Matrix Market or JSON.'
        y:
          type: string
          format: binary
          description: The response, with a value for each of X's rows.
        data:
          type: string
          format: binary
          description: 'In their place: one table such as CSV, with the option response, or a .mat or .npz file that holds X and y.'
        response:
          type: string
          description: The column of data to predict. Columns with no name are called 0, 1, 2, ….
        columns:
          type: string
          description: The columns to predict it from, with commas between. Left out, they are all the others.
        exclude:
          type: string
          description: Columns to leave out, with commas between.
        missing:
          type: string
          enum:
          - refuse
          - drop
          default: refuse
          description: Whether to refuse a missing value in a column that is used, or to drop its row.
        loss:
          type: string
          enum:
          - squared
          - huber
          - absolute
          default: squared
          description: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to huber_delta and linear beyond it.
        penalty:
          type: string
          enum:
          - l1
          - none
          - ridge
          - elastic-net
          - lp
          - scad
          - mcp
          default: l1
          description: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex.
        lambda:
          type: number
          minimum: 0.0
          maximum: 1e100
          description: λ in (1/rows)·Σ loss + Σ penalty, as in glmnet; scikit-learn's alpha for Lasso. Left out, it is cross-validated.
        huber_delta:
          type: number
          minimum: 1e-60
          maximum: 1e60
          description: 'For huber: the residual at which the loss turns linear, in the response''s units. Left out, it is 1.345 robust standard deviations of the residuals.'
        l1_ratio:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5.
        power:
          type: number
          minimum: 1.0
          maximum: 2.0
          description: For lp, the p of λ|x|ᵖ. Left out, it is 1.5.
        concavity:
          type: number
          minimum: 1.001
          maximum: 1000000.0
          description: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is 3.7 for scad and 3 for mcp.
        intercept:
          type: boolean
          description: Whether to fit one, which is not penalised. Left out, it is true.
        standardize:
          type: boolean
          description: Whether the penalty is on the coefficients of columns of unit variance. Left out, it is true.
        folds:
          type: integer
          minimum: 2.0
          maximum: 10000.0
          default: 10
          description: How many parts cross-validation splits the rows into.
        seed:
          type: integer
          minimum: 0.0
          maximum: 9007199254740991.0
          default: 0
          description: It decides which rows go in which fold.
        confidence:
          type: number
          minimum: 0.5
          maximum: 0.999999
          description: Adds an interval at this level, such as 0.95, and a p-value for each variable.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
      allOf:
      - oneOf:
        - required:
          - X
          - y
        - required:
          - data
    regress.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - coefficients
      - intercept
      - r_squared
      - observations
      - support_size
      - objective
      - scale
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        coefficients:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: Each variable's coefficient, in the data's units.
        intercept:
          type:
          - number
          - 'null'
          description: The prediction where every variable is 0. It is not penalised.
        lambda:
          type:
          - number
          - 'null'
          description: The λ of these coefficients, as given or as cross-validation chose.
        lambda_1se:
          type:
          - number
          - 'null'
          description: 'With cross-validation: the largest λ whose error is within one standard error of the least.'
        r_squared:
          type:
          - number
          - 'null'
          description: R² on rows that were held out, against predicting the mean. It can be negative, or undefined.
        observations:
          type: integer
          description: How many rows were used.
        support_size:
          type: integer
          description: How many coefficients are not zero.
        objective:
          type:
          - number
          - 'null'
          description: 'The value that was minimised: the mean loss plus the penalty.'
        duality_gap:
          type:
          - number
          - 'null'
          description: 'For convex fits: how far that can be from the least, as a share of it.'
        huber_delta:
          type:
          - number
          - 'null'
          description: 'For Huber''s loss: the residual at which it turns linear.'
        scale:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: Each variable's standard deviation. A coefficient times this is standardised.
        debiased:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: 'With confidence: the coefficient, less the bias that the penalty causes.'
        stderr:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: 'With confidence: the standard error of the debiased coefficient.'
        low:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: 'With confidence: the lower end of its interval.'
        high:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: 'With confidence: the upper end of its interval.'
        p_value:
          type: object
          additionalProperties:
            type:
            - number
            - 'null'
          description: 'With confidence: the two-sided p-value against a coefficient of 0.'
        path:
          type: object
          required: []
          properties:
            lambda:
              type: array
              items:
                type:
                - number
                - 'null'
              description: 'With a penalty: the values of λ that were fitted, largest first.'
            intercept:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The intercept at each.
            support_size:
              type: array
              items:
                type: integer
              description: How many coefficients are not zero at each.
            coefficients:
              type: object
              additionalProperties:
                type: array
                items:
                  type:
                  - number
                  - 'null'
              description: Each variable's coefficient at each, unless too many.
        cross_validation:
          type: object
          required: []
          properties:
            lambda:
              type: array
              items:
                type:
                - number
                - 'null'
              description: 'With cross-validation: the values of λ that it tried, largest first.'
            error:
              type: array
              items:
                type:
                - number
                - 'null'
              description: 'The mean loss on rows that were held out: squared error, Huber''s loss or absolute error.'
            stderr:
              type: array
              items:
                type:
                - number
                - 'null'
              description: Its standard error over the folds.
    design.Form:
      type: object
      properties:
        n:
          type: integer
          minimum: 1.0
          maximum: 67108864.0
          description: N, the signal's length. It is required.
        measurements:
          type: integer
          minimum: 1.0
          maximum: 67108864.0
          description: M, how many rows A has. It is required.
        rho:
          type: number
          minimum: 1e-12
          maximum: 1.0
          description: ρ, the fraction of the signal's entries that are not zero. It is required.
        seed:
          type: integer
          minimum: 0.0
          maximum: 9007199254740991.0
          default: 0
          description: The same seed gives the same result.
        blocks:
          type: integer
          minimum: 2.0
          maximum: 128.0
          default: 4
          description: L, how many blocks of columns and of rows a coupled matrix has. By default 4.
        window:
          type: integer
          minimum: 0.0
          maximum: 128.0
          default: 2
          description: w, how many earlier blocks of x each block of rows measures, beside its own. By default 2.
        strength:
          type: number
          minimum: 0.0
          maximum: 1000.0
          default: 0.003
          description: J, the variance with which it measures the next block, against 1 for those. By default 0.003.
        alpha_seed:
          type: number
          minimum: 0.0
          maximum: 1000.0
          description: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-threshold's alpha_amp without noise, or all the measurements if they are fewer.
      required:
      - n
      - measurements
      - rho
    design.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - alpha
      - alpha_amp
      - alpha_amp_plain
      - alpha_seed_used
      - row_block
      - column_block
      - A
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        alpha:
          type:
          - number
          - 'null'
          description: M/N.
        alpha_amp:
          type:
          - number
          - 'null'
          description: From this α on, bayes-amp recovers a signal without noise from this design, as N → ∞. Undefined if it never does.
        alpha_amp_plain:
          type:
          - number
          - 'null'
          description: The same for a matrix without coupling.
        alpha_seed_used:
          type:
          - number
          - 'null'
          description: α of the first block, once its rows are counted.
        row_block:
          type: array
          items:
            type: integer
          description: Each row's block; 1 is the seed.
        column_block:
          type: array
          items:
            type: integer
          description: Each column's block. They are in a random order.
        A:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
          description: The matrix. Its mean square entry is 1/N.
    plan.Form:
      type: object
      properties:
        example:
          type: string
          format: binary
          description: 'A real signal, image or volume like those that you will measure, of the same size: .npy, delimited text, PNG, .mat or JSON.'
        error:
          type: number
          minimum: 0.0
          maximum: 0.99
          default: 0.1
          description: 'The target for ‖x̂ − x‖/‖x − mean x‖: 0.05 for 5%, and 0 for exact recovery.'
        basis:
          type: string
          enum:
          - identity
          - dct
          - haar
          - db2
          - db3
          - db4
          - db5
          - db6
          - db7
          - db8
          description: The basis that recover will use. Left out, it is the one that needs the fewest measurements.
        noise:
          type: number
          minimum: 0.0
          maximum: 1e100
          default: 0.0
          description: The variance of the noise in each measurement, in the example's units, if A's rows have length 1. If A's entries have variance 1, divide yours by N.
        algorithm:
          type: string
          enum:
          - lasso
          - basis-pursuit
          default: lasso
          description: The one that recover will use. lasso is taken at its best λ.
        matrix:
          type: string
          enum:
          - gaussian
          - orthogonal
          default: gaussian
          description: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), such as those of recover's hadamard or dct with a random permutation.
        header:
          type: boolean
          description: Whether a table's first row names its columns. Left out, it is judged, or asked for if unsure.
        index:
          type: boolean
          description: Whether a table's first column names its rows. Left out, it is judged, or asked for if unsure.
      required:
      - example
    plan.Result:
      type: object
      required:
      - algorithm
      - converged
      - iterations
      - notes
      - measurements_needed
      - entries
      - target
      - basis
      - noise
      - matrix
      - curve
      properties:
        algorithm:
          type: string
          description: The method that was used.
        converged:
          type: boolean
          description: Whether it converged. If not, the result is only its last estimate.
        iterations:
          type: integer
          description: How many it took.
        notes:
          type: array
          items:
            type: string
          description: What was done to the input, and why a solver did not converge.
        measurements_needed:
          type:
          - number
          - 'null'
          description: The least whole M at which a typical random A meets the target. Undefined if no M is enough.
        entries:
          type: integer
          description: N, the example's size.
        target:
          type:
          - number
          - 'null'
          description: The error that was asked for.
        basis:
          type: string
          description: The basis, as given or as chosen.
        noise:
          type:
          - number
          - 'null'
          description: The noise that the plan is for.
        matrix:
          type: string
          description: The matrix that it is for.
        lambda:
          type:
          - number
          - 'null'
          description: The λ for recover at that M, if A's rows have length 1. If A's entries have variance 1, multiply it by N. 0 stands for basis-pursuit.
        recover_with:
          type: string
          description: The options to give recover at that M.
        curve:
          type: object
          required:
          - measurements
          - error
          - lambda
          properties:
            measurements:
              type: array
              items:
                type: integer
              description: Values of M, in order.
            error:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The predicted ‖x̂ − x‖/‖x − mean x‖ at each.
            lambda:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The λ that gives it.
        bases:
          type: object
          required: []
          properties:
            name:
              type: array
              items:
                type: string
              description: 'With no basis given: those that were tried.'
            measurements_needed:
              type: array
              items:
                type:
                - number
                - 'null'
              description: The M that each needs. Undefined if none is enough.
    ChosenFields:
      type: object
      description: The part of a tool's result that fields names.
      propertyNames:
        type: string
        enum:
        - A
        - algorithm
        - alpha
        - alpha_amp
        - alpha_amp_plain
        - alpha_seed_used
        - back_projection
        - bases
        - basis
        - coefficients
        - column_block
        - columns
        - converged
        - cross_validation
        - curve
        - debiased
        - drawing
        - dual
        - duality_gap
        - edges
        - entries
        - exact
        - explained
        - explained_standardized
        - free_energy
        - groups
        - high
        - huber_delta
        - inclusion
        - infeasibility
        - intercept
        - iterations
        - labels
        - lambda
        - lambda_1se
        - learned
        - linked_nodes
        - log_likelihood
        - low
        - magnetizations
        - marginals
        - mask
        - matrix
        - mean
        - measurements_needed
        - modularity
        - mse_estimated
        - node
        - nodes
        - noise
        - notes
        - objective
        - observations
        - p_value
        - path
        - r_squared
        - recover_with
        - residual_norm
        - row_block
        - scale
        - significant
        - stability
        - stable
        - stderr
        - support_size
        - symmetric
        - target
        - u
        - v
        - variable
        - variance
        - verdict
        - white
        - x
    Usage:
      type: object
      required:
      - waiting_jobs
      - disk_bytes
      - arriving_bytes
      - memory_bytes
      - sending_bytes
      - connections
      - cpu_seconds
      properties:
        waiting_jobs:
          type: integer
          minimum: 0
          description: Jobs that are queued or running.
        disk_bytes:
          type: integer
          minimum: 0
          description: With unfinished jobs at their full size, and arriving_bytes.
        arriving_bytes:
          type: integer
          minimum: 0
          description: Of uploads that are still being received.
        memory_bytes:
          type: integer
          minimum: 0
          description: Held for work in progress, and for bodies that are being read.
        sending_bytes:
          type: integer
          minimum: 0
          description: The answers of `/grid` and results of uploads that are being sent.
        connections:
          type: integer
          minimum: 0
          description: Open now.
        cpu_seconds:
          type: number
          minimum: 0
          description: Since the server started.
    Limits:
      type: object
      required:
      - threads
      - waiting_jobs
      - disk_bytes
      - memory_bytes
      - connections
      properties:
        threads:
          type: integer
          minimum: 0
        waiting_jobs:
          type: integer
          minimum: 0
        disk_bytes:
          type: integer
          minimum: 0
        memory_bytes:
          type: integer
          minimum: 0
        connections:
          type: integer
          minimum: 0
      description: What all owners share.
    Caller:
      type: object
      required:
      - name
      - role
      - usage
      properties:
        name:
          type: string
        role:
          type: string
          enum:
          - admin
          - member
          - read
        usage:
          $ref: '#/components/schemas/Usage'
    UsageByOwner:
      type: object
      required:
      - limits
      - owners
      properties:
        limits:
          $ref: '#/components/schemas/Limits'
        owners:
          type: array
          items:
            type: object
            required:
            - name
            - usage
            properties:
              name:
                type: string
              usage:
                $ref: '#/components/schemas/Usage'
