# Scans the docs that are due, and proposes what changed. In the project's settings:
# 1. set the CI/CD variable PLATSPEC_GIT to the git URL of platspec's source;
# 2. set the masked variable GITLAB_TOKEN to an access token with the scopes api and write_repository;
# 3. add a daily pipeline schedule.
platspec:
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: platspec
  timeout: 30 minutes
  script:
    - command -v platspec || cargo install --locked --git "${PLATSPEC_GIT:?set this CI/CD variable to the git URL of platspec}" platspec
    - platspec propose
