# Serves this machine only. For a class: BOUNDARYLAB_ADDRESS=0.0.0.0 docker compose up --build
services:
  boundarylab:
    build: .
    environment: [BOUNDARYLAB_WORKERS]
    ports:
      - "${BOUNDARYLAB_ADDRESS:-127.0.0.1}:${BOUNDARYLAB_PORT:-8000}:8000"
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
