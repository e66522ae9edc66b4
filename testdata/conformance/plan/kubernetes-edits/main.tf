provider "kubernetes" {
  host = "http://127.0.0.1:5102"
}

resource "kubernetes_config_map_v1" "web" {
  metadata {
    name = "web"
  }
  data = { mode = "b" }
}

resource "kubernetes_namespace_v1" "apps" {
  metadata {
    name = "applications"
  }
}

resource "kubernetes_secret_v1" "web" {
  metadata {
    name = "web"
  }
  data = { a = "b" }
}

resource "kubernetes_service_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    selector = { app = "web" }
    port {
      port = 8080
    }
  }
}

resource "kubernetes_deployment_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    replicas = 2
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "web"
          image = "web:2"
          resources {
            limits = { cpu = "0.5" }
          }
        }
      }
    }
  }
}
